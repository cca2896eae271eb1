console.log(typeof setTimeout(() => {}, 20));
