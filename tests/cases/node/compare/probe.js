if (typeof window === 'undefined') console.log('server');
else console.log('page');
