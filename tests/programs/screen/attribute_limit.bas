10 REM Of a row's 20 pairs, one decorates it and one restores white after the text
20 CONSOLE ,,0,1:FOR I=0 TO 23:COLOR 1+I MOD 2:PRINT "#";:NEXT:COLOR 7:PRINT
