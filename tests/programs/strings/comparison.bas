10 PRINT "A"<"B";"A"<"AB";"a">"Z";""<"A";"A "="A";"ｱ">"z";"AB"="A"+"B"
20 A$="NO CLOSING QUOTE
30 PRINT A$;" NEEDED
