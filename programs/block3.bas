10 REM BLOCK3: part three of a breakout tutorial. The ball clears the blocks by itself.
20 REM A reconstruction from the tutorial's prose, with its line numbers; not its listing.
30 REM Whatever is drawn at X,Y is registered in the hit-map at MP(X,Y), and collisions
40 REM look only at the map: 0 is empty, 1 is a wall, 10-41 are the blocks.
100 GOTO 1000
190 REM --- Draw a square at X,Y and register it as HN
200 LOCATE X,Y:PRINT "█";
210 MP(X,Y)=HN:RETURN
290 REM --- Draw a blank at X,Y and take it off the map
300 LOCATE X,Y:PRINT " ";
310 MP(X,Y)=0:RETURN
390 REM --- Place block HN, from X,Y to the right
400 GOSUB 200:X=X+1:GOSUB 200:X=X+1:GOSUB 200
410 RETURN
490 REM --- Erase the block that starts at X,Y
500 GOSUB 300:X=X+1:GOSUB 300:X=X+1:GOSUB 300
510 RETURN
590 REM --- The ball hit HT. If that is a block, its number says where it is
600 IF HT<10 THEN RETURN
610 R=INT((HT-10)/8):C=HT-10-R*8:X=C*3+3:Y=R+5
620 GOSUB 500:BC=BC-1:SC=SC+10:GOSUB 700:RETURN
690 REM --- Show the score
700 LOCATE 31,3:PRINT USING "#####";SC;
710 RETURN
1000 REM --- 40 columns in colour: X runs from 0 to 38
1010 DEFINT A-Z:DIM MP(38,23)
1020 WIDTH 40,25:CONSOLE 0,25,0,1:COLOR 7,0,0:PRINT CHR$(12);
1030 LOCATE 31,2,0:PRINT "SCORE";:SC=0:GOSUB 700
1090 REM --- The walls
1100 HN=1
1110 FOR X=0 TO 29
1120   Y=1:GOSUB 200:Y=23:GOSUB 200
1130 NEXT X
1140 FOR Y=2 TO 22
1150   X=0:GOSUB 200:X=29:GOSUB 200
1160 NEXT Y
1190 REM --- Four rows of eight blocks. BC counts them
1200 HN=10:BC=0
1210 FOR R=0 TO 3:FOR C=0 TO 7
1220   COLOR (HN MOD 6)+1:X=C*3+3:Y=R+5:GOSUB 400
1230   HN=HN+1:BC=BC+1
1240 NEXT C:NEXT R:COLOR 7
1290 REM --- The ball is at BX,BY, going DX,DY. MV counts its moves
1300 BX=14:BY=20:DX=1:DY=-1:MV=0
1310 LOCATE BX,BY:PRINT "●";
1990 REM --- Look across, then up or down. F says what was hit: 1, 2 or both
2000 F=0
2010 HT=MP(BX+DX,BY)
2020 IF HT=0 THEN 2040
2030 DX=-DX:F=F+1:GOSUB 600
2040 HT=MP(BX,BY+DY)
2050 IF HT=0 THEN 2065
2060 DY=-DY:F=F+2:GOSUB 600
2065 REM --- If both were clear, a corner may still be in the way
2070 IF F<>0 THEN 2220
2080 HT=MP(BX+DX,BY+DY)
2090 IF HT<>0 THEN DX=-DX:DY=-DY:GOSUB 600
2210 REM --- Move the ball
2220 LOCATE BX,BY:PRINT " ";
2230 BX=BX+DX:BY=BY+DY:MV=MV+1
2240 LOCATE BX,BY:PRINT "●";
2250 IF BC>0 THEN 2000
2260 LOCATE 31,5:PRINT "CLEAR!";:LOCATE 0,0,1
2270 END
