class A { static n = 0; id = ++A.n }
console.log(new A(), new A(), A);

class User {
  static #count = 0
  kind = 'user'
  #serial = User.#next()
  'quoted key' = this.#serial * 2
  greet = () => `hello ${this.#serial}`
  label = `${this.kind} ${this.#serial}`
  static #next() { return ++User.#count; }
  constructor(name) {
    this.name = `${name}, ${this.label}`;
  }
}
const ann = new User('Ann');
console.log(ann, ann.greet(), new User('Bo').label);

class Admin extends User {
  rank = Admin.ranks++;
  constructor(name) {
    console.log('before');
    super(name)
    console.log('after', this.rank);
  }
}
Admin.ranks = 7;
console.log(new Admin('Cy').name, Admin.ranks);

class Guest extends User { visit = this.constructor.visits = (this.constructor.visits ?? 0) + 1; }
console.log(new Guest('Di').name, new Guest('Ed').visit, Guest.length);
console.log(String(A), Object.getOwnPropertyNames(A.prototype));
