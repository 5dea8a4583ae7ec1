import textwrap
lambda a:textwrap.dedent("\n".join("".join(" #"[r[y::6][:x+1].count("\\")%2]for x in range(len(r)))for y,r in enumerate(a)if y%3==1))