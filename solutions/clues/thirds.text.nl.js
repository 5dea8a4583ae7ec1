s=>s.replace(/ /g,g=(d,i)=>d<1?g(d=d<0||~s.search`
`,i)+g(d,i-d)+g(d,i+d):s[i]>g)