s=>s.replace(/./g,g=(k,i)=>9/k>1?"*":-~g(63^4.1-k,i)-!+s[i+k%2*s.search`
`+k%3])