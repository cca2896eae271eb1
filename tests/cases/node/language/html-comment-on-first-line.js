/* first */ --> the end of an HTML comment
console.log("ran");
