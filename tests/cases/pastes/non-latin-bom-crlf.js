const задержка = (мс) => new Promise((готово) => setTimeout(готово, мс));
// 非同期の例
задержка(1).then(() => console.log('タイマー 😀'));
console.log(`первая
שנייה`.length, 'بداية');
