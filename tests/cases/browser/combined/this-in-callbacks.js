// The quiz about this, with a var called name, which a window already has.
var name = 'window';
const user = {
  name: 'user',
  plain() { setTimeout(function () { console.log('plain', this.name); }); },
  arrow() { setTimeout(() => console.log('arrow', this.name)); },
  bound() { setTimeout(function () { console.log('bound', this.name); }.bind(this)); },
};
user.plain(); user.arrow(); user.bound();
