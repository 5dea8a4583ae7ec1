s=>s.replace(/ /g,g=(k,i)=>k&&(s[i+k%2*s.search`
`+k%3]>g)+g(5^916/~k,i))