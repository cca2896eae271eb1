// Equal jobs on threads of their own finish in any order.
const crypto = require('crypto');

for (let i = 1; i <= 3; i++) {
  crypto.pbkdf2('password', 'salt', 5000, 64, 'sha512', () => console.log(`hash ${i}`));
}
