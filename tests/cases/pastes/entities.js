for (let i = 2; i &gt; 0; i--) {
  setTimeout(() =&gt; console.log(&quot;it&#39;s&quot;, i - 1), 0);
}
Promise.resolve([1, 2]).then((all) =&gt; console.log(`a
b`, ...all));
console.log(&#39;sync &lt;now&gt; &amp; &quot;here&quot;&#39;);
