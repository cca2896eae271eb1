// Two requests that the server takes equally long over are answered in the order they were made.
fetch('/users').then(() => console.log('users'));
fetch('/posts').then(() => console.log('posts'));
console.log('requested');
