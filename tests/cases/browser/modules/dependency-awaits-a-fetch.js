// A module waits for a dependency with a top-level await, while its sibling runs on.
import { user } from './user.js';
import './sibling.js';
console.log('main', user.name);
