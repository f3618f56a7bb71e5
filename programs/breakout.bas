10 REM nbasic: turbo=100
20 REM BREAKOUT. Left and right (keypad 4 and 6) move; space starts and serves.
30 REM As in BLOCK3, collisions look only at the hit-map MP(X,Y):
40 REM 0 is empty, 1 a wall, 2 the paddle, 10 and up the blocks.
50 REM The stages are pictures, from line 9000. Draw your own.
100 GOTO 5000
190 REM --- Draw C$ at X,Y and register it as HN
200 LOCATE X,Y:PRINT C$;
210 MP(X,Y)=HN:RETURN
290 REM --- Draw a blank at X,Y and take it off the map
300 COLOR 7:LOCATE X,Y:PRINT " ";
310 MP(X,Y)=0:RETURN
390 REM --- Draw block HN in its colour. Its cells are CX,CY from FC(HN) to FC(HN+1)-1
400 COLOR CL(HN)
410 FOR I=FC(HN) TO FC(HN+1)-1:X=CX(I):Y=CY(I)
420   C$="▇":IF MP(X,Y-1)=HN THEN C$="█"
430   GOSUB 200
440 NEXT I:RETURN
490 REM --- Erase block HT
500 FOR I=FC(HT) TO FC(HT+1)-1:X=CX(I):Y=CY(I):GOSUB 300:NEXT I
510 RETURN
590 REM --- The ball hit HT. A white block turns red first. CH is the chain since the paddle
600 IF HT=1 THEN SN=1:GOTO 800
610 IF HT=2 THEN SN=3:CH=0:GOTO 700
620 SN=2:ID=0:IF CL(HT)=7 THEN CL(HT)=2:HN=HT:GOTO 400
630 GOSUB 500:BC=BC-1:IF CH<9 THEN CH=CH+1
640 SC=SC+CH:IF SC>HS AND NOT DM THEN HS=SC
650 GOTO 1500
690 REM --- The paddle steers. Its ends send the ball wide, the cells between them steep (SL)
700 DY=-1:AY=-1:P=BX-PX-2:IF P<>0 THEN DX=SGN(P)
710 SL=(ABS(P)=1):IF P=0 THEN SL=(RND(1)<.5)
720 IF F AND 1 AND BY=22 THEN SL=-1:REM a last-moment scoop with the side goes steeply up
730 AX=DX:PH=0:RETURN
790 REM --- After ID idle moves a wall may change the slope, so that no rally loops for ever
800 IF ID>120 AND DY>0 AND RND(1)<.3 THEN SL=NOT SL
810 RETURN
990 REM --- One move of the ball, by AX,AY. A steep ball goes across only every other move (PH)
1000 AX=DX:AY=DY:F=0:PH=NOT PH:IF SL AND PH THEN AX=0
1010 REM Look across (F=1), up or down (2), then at the corner (4). After a turn, look again.
1020 REM A second hit of one kind means a narrow gap: slide along it
1030 HT=MP(BX+AX,BY):IF HT=0 THEN 1060
1040 DX=-DX:AX=-AX:IF F AND 1 THEN AX=0
1050 F=F OR 1:GOSUB 600:GOTO 1030
1060 HT=MP(BX,BY+AY):IF HT=0 THEN 1090
1070 DY=-DY:AY=-AY:IF F AND 2 THEN AY=0
1080 F=F OR 2:GOSUB 600:GOTO 1030
1090 HT=MP(BX+AX,BY+AY):IF HT=0 THEN 1120
1100 DX=-DX:DY=-DY:AX=-AX:AY=-AY:IF F AND 4 THEN AX=0
1110 F=F OR 4:GOSUB 600:GOTO 1030
1120 IF ID<999 THEN ID=ID+1
1190 REM --- Shift the ball by AX,AY
1200 COLOR 7:LOCATE BX,BY:PRINT " ";
1210 BX=BX+AX:BY=BY+AY
1220 LOCATE BX,BY:PRINT "●";:RETURN
1290 REM --- Move the paddle the way of KD. A quick tap is one cell; held, it goes one every 2 frames
1300 IF KD<>KL THEN KL=KD:KT=0
1310 KT=(KT+1) MOD 1000:IF KD=0 OR KT=3 OR KT MOD 2=0 THEN RETURN
1320 X=PX+2+KD*3:IF MP(X,22)<>0 OR (X=BX AND BY=22) THEN RETURN
1330 X=PX+2-KD*2:Y=22:GOSUB 300:PX=PX+KD
1390 REM --- Draw the paddle, five cells from PX
1400 COLOR 6:LOCATE PX,22:PRINT "◥███◤";
1410 FOR X=PX TO PX+4:MP(X,22)=2:NEXT X:RETURN
1490 REM --- The figures on the panel
1500 COLOR 7:LOCATE 31,3:PRINT USING "######";SC;
1510 LOCATE 31,6:PRINT USING "######";HS;
1520 LOCATE 31,9:PRINT USING "######";BC;
1530 COLOR 2:LOCATE 31,12:PRINT RIGHT$("      "+STRING$(LV,"♥"),6);:RETURN
1590 REM --- Two lines of advice on the panel
1600 COLOR 4:LOCATE 31,20:PRINT USING "&     &";A$;
1610 LOCATE 31,21:PRINT USING "&     &";B$;:RETURN
1690 REM --- Wait for the next frame, 62.4 a second. The beeper sounds for SN of them
1695 REM Then the keys: K$ is one just typed, KS a space, KD is -1 for left held and 1 for right
1700 IF SN>0 THEN BEEP 1:SN=SN-1 ELSE BEEP 0
1710 WAIT &H40,32,32:WAIT &H40,32
1730 K$=INKEY$:KS=(K$=" ")
1740 K=INP(0):KD=((K AND 16)=0)-((K AND 64)=0)
1750 IF NOT DM THEN RETURN
1760 REM In the demo (DM), any key quits (QT), and the paddle keeps its cell AM under the ball
1770 IF K$<>"" THEN QT=-1
1780 IF BY<16 AND DY<0 AND ABS(BX-PX-2)<2 THEN AM=INT(RND(1)*5)
1790 KD=SGN(BX-PX-AM):RETURN
1890 REM --- Show A$ over the field in colour C, with a trill of N notes, each L frames long
1900 COLOR C:LOCATE 15-LEN(A$)/2,18:PRINT A$;
1910 FOR J=0 TO 79:IF J<N*L AND J MOD L=0 THEN SN=L/2
1920   GOSUB 1700:IF QT THEN J=79
1930 NEXT J:RETURN
1990 REM --- Set up stage ST: walls, panel, picture. SP is the ball's moves a second
2000 COLOR 7:PRINT CHR$(12);:SP=11+ST:IF SP>20 THEN SP=20
2010 FOR Y=1 TO 23:FOR X=1 TO 28:MP(X,Y)=0:NEXT X,Y
2020 COLOR 5:C$="╳":HN=1:Y=1:FOR X=0 TO 29:GOSUB 200:NEXT X
2030 FOR Y=2 TO 23:X=0:GOSUB 200:X=29:GOSUB 200:NEXT Y
2040 GOSUB 2200:GOSUB 2400
2050 COLOR 5:LOCATE 31,2:PRINT "SCORE";:LOCATE 31,5:PRINT "HIGH";
2060 LOCATE 31,8:PRINT "BLOCKS";:LOCATE 31,11:PRINT "LIVES";
2070 LOCATE 31,15:PRINT "STAGE";STR$(ST);:COLOR 6:LOCATE 31,16:PRINT LEFT$(N$,7);
2080 PX=12:GOSUB 1400:GOTO 1500
2190 REM --- Read the stage's picture, and mark each block's cells with minus its colour
2200 RESTORE 9000
2210 FOR I=1 TO ST:READ N$:IF N$="*" THEN RESTORE 9000:READ N$
2220   IF I<ST THEN FOR J=0 TO 1:READ A$:J=-(A$="-"):NEXT J
2230 NEXT I:Y=3
2240 READ A$:IF A$="-" OR Y>17 THEN RETURN
2250 FOR X=1 TO 28:B$=MID$(A$,X,1)
2260   IF B$="#" THEN GOSUB 200 ELSE IF B$<>"" THEN MP(X,Y)=-INSTR("BRMGCYW",B$)
2270 NEXT X:Y=Y+1:GOTO 2240
2390 REM --- Number the marked cells from 10. Cells of one colour that touch are one block
2400 BC=0:NC=0:FC(10)=0
2410 FOR V=3 TO 17:FOR U=1 TO 28:IF MP(U,V)<0 THEN GOSUB 2500
2420 NEXT U,V:RETURN
2490 REM --- Grow a block from U,V: each cell on its list adds its neighbours to the list
2500 HN=10+BC:BC=BC+1:CL(HN)=-MP(U,V):X=U:Y=V:GOSUB 2600:I=FC(HN)
2510 X=CX(I)-1:Y=CY(I):GOSUB 2600:X=X+2:GOSUB 2600
2520 X=CX(I):Y=Y-1:GOSUB 2600:Y=Y+2:GOSUB 2600
2530 I=I+1:IF I<NC THEN 2510
2540 FC(HN+1)=NC:GOTO 400
2600 IF MP(X,Y)=-CL(HN) THEN MP(X,Y)=HN:CX(NC)=X:CY(NC)=Y:NC=NC+1
2610 RETURN
2990 REM --- Carry the ball on the paddle until space, or in the demo for W frames
3000 BX=PX+2:BY=21:DX=1:DY=-1:SL=0:CH=0:ID=0:AM=2:AX=0:AY=0:GOSUB 1200
3010 A$="SPACE":B$="SERVES":IF DM THEN A$="DEMO":B$="ANY KEY"
3020 GOSUB 1600:W=40
3030 GOSUB 1700:GOSUB 1300:IF KD<>0 THEN DX=KD
3040 AX=PX+2-BX:IF AX<>0 THEN GOSUB 1200
3050 IF DM THEN W=W-1
3060 IF W>0 AND NOT KS AND NOT QT THEN 3030
3070 IF NOT DM THEN A$="":B$="":GOSUB 1600
3080 SN=3:TM=0:RETURN
3490 REM --- The rally. TM gathers the frames' shares of a move, so the pace is the video's
3500 GOSUB 1700:GOSUB 1300
3510 TM=TM+SP*5:IF TM>=312 THEN TM=TM-312:GOSUB 1000
3520 IF BY<23 AND BC>0 AND NOT QT THEN 3500
3530 RETURN
3990 REM --- A whole game
4000 SC=0:LV=3:ST=1
4010 GOSUB 2000
4020 GOSUB 3000:GOSUB 3500:IF QT THEN RETURN
4030 COLOR 7:LOCATE BX,BY:PRINT " ";:IF BC>0 THEN 4070
4040 A$=" STAGE CLEAR! ":C=4:N=8:L=6:GOSUB 1900
4050 ST=ST+1:IF DM AND ST>20 THEN RETURN
4060 GOTO 4010
4070 LV=LV-1:GOSUB 1500:SN=20:IF LV>0 THEN 4020
4080 A$=" GAME  OVER ":C=2:N=3:L=24:GOSUB 1900:IF DM THEN RETURN
4090 A$="SPACE:":B$="AGAIN":GOSUB 1600
4100 FOR J=1 TO 624:GOSUB 1700:IF KS THEN J=999
4110 NEXT J:IF KS THEN 4000
4120 RETURN
4990 REM --- Start here
5000 DEFINT A-Z:DIM MP(38,23),CX(420),CY(420),FC(431),CL(430)
5010 WIDTH 40,25:CONSOLE 0,25,0,1:COLOR 7,0,0:LOCATE 0,0,0
5090 REM --- The title screen
5100 DM=0:QT=0:COLOR 7:PRINT CHR$(12);:RESTORE 8000
5110 READ C,X,Y,A$:IF C>0 THEN COLOR C:LOCATE X,Y:PRINT A$;:GOTO 5110
5120 COLOR 5:LOCATE 11,1:PRINT USING "HIGH SCORE ######";HS;
5130 REM Wait for space. After ten seconds, play a demo. The wait also stirs RND
5140 T=0
5150 GOSUB 1700:T=T+1:R=RND(1):IF K$<>"" AND T>64 THEN T=64
5160 IF T MOD 32=1 THEN COLOR 7-(T AND 32)/32:LOCATE 9,22:PRINT "PRESS SPACE TO START";
5170 IF NOT KS AND T<624 THEN 5150
5180 DM=NOT KS:GOSUB 4000:GOTO 5100
7990 REM --- The title screen: colour, X, Y, text
8000 DATA 2,4,4,"▇▇  ▇▇  ▇▇▇  ▇  ▇ ▇ ▇▇▇ ▇ ▇ ▇▇▇"
8010 DATA 3,4,5,"▇ ▇ ▇ ▇ ▇   ▇ ▇ ▇ ▇ ▇ ▇ ▇ ▇  ▇"
8020 DATA 6,4,6,"▇▇  ▇▇  ▇▇  ▇▇▇ ▇▇  ▇ ▇ ▇ ▇  ▇"
8030 DATA 4,4,7,"▇ ▇ ▇ ▇ ▇   ▇ ▇ ▇ ▇ ▇ ▇ ▇ ▇  ▇"
8040 DATA 5,4,8,"▇▇  ▇ ▇ ▇▇▇ ▇ ▇ ▇ ▇ ▇▇▇ ▇▇▇  ▇"
8050 DATA 4,9,11,"▇▇▇",7,15,11,"ONE HIT"
8060 DATA 7,9,13,"▇▇▇",7,15,13,"TWO HITS"
8070 DATA 5,9,15,"╳╳╳",7,15,15,"NEVER BREAKS"
8080 DATA 6,8,18,"◥███◤",7,15,18,"LEFT AND RIGHT",7,15,19,"OR KEYPAD 4, 6"
8090 DATA 0,0,0,""
8940 REM --- The stages: a name, up to 15 rows of 28 cells, and "-". A "*" follows the last.
8950 REM B R M G C Y are blue, red, magenta, green, cyan and yellow, W takes two hits,
8960 REM and # never breaks. Letters of one kind that touch make one block, of any shape.
8970 REM The display allows 20 changes of colour in a row, so keep to 13 blocks and gaps.
9000 DATA "CLASSIC"
9001 DATA "............................"
9002 DATA "............................"
9003 DATA "..CCCYYYBBBRRRMMMGGGCCCYYY.."
9004 DATA "..BBBRRRMMMGGGCCCYYYBBBRRR.."
9005 DATA "..MMMGGGCCCYYYBBBRRRMMMGGG.."
9006 DATA "..CCCYYYBBBRRRMMMGGGCCCYYY.."
9090 DATA "-"
9100 DATA "PYRAMID"
9101 DATA "............................"
9102 DATA "............WWWW............"
9103 DATA "..........YYRRRRYY.........."
9104 DATA "........GGMMYYYYMMGG........"
9105 DATA "......CCYYRRGGGGRRYYCC......"
9106 DATA "....BBGGMMYYCCCCYYMMGGBB...."
9107 DATA "..RRCCYYRRGGBBBBGGRRYYCCRR.."
9190 DATA "-"
9200 DATA "HEART"
9201 DATA ".......RRMMM....MMMRR......."
9202 DATA ".....MMYYRRRMMMMRRRYYMM....."
9203 DATA "....RRWWMMYYRRRRYYMMWWRR...."
9204 DATA "....MMRRYYRRWWWWRRYYRRMM...."
9205 DATA ".....YYMMRRMMMMMMRRMMYY....."
9206 DATA ".......RRMMYYRRYYMMRR......."
9207 DATA ".........YYMMRRMMYY........."
9208 DATA "...........RRMMRR..........."
9209 DATA ".............MM............."
9290 DATA "-"
9300 DATA "PUZZLE"
9301 DATA "............................"
9302 DATA "..CCCC..YY..RR...GGG..M..WW."
9303 DATA "........YY...RR..G...MMM.WW."
9304 DATA ".M.........................."
9305 DATA ".MM..GG..WWWW..B...YY..CCCC."
9306 DATA ".M..GG.........BBB.YY......."
9307 DATA "............................"
9308 DATA "..RR..YY..MMM..WW..GG...B..."
9309 DATA ".RR...YY...M...WW...GG..B..."
9310 DATA ".......................BB..."
9390 DATA "-"
9400 DATA "GATES"
9401 DATA "............................"
9402 DATA "..YYYRRRYYYRRRRRRYYYRRRYYY.."
9403 DATA "..MMMGGGMMMGGGGGGMMMGGGMMM.."
9404 DATA "..WWW...WWW......WWW...WWW.."
9405 DATA "............................"
9406 DATA "............................"
9407 DATA "....####....####....####...."
9408 DATA "............................"
9409 DATA ".CC......CC......CC......CC."
9490 DATA "-"
9500 DATA "ROBOT"
9501 DATA ".........R........R........."
9502 DATA ".........Y........Y........."
9503 DATA "......GGGBBBGGGGBBBGGG......"
9504 DATA "...MM.YY....YYYY....YY.MM..."
9505 DATA "...MM.GG.WW.BBBB.WW.GG.MM..."
9506 DATA "...RR.YY.WW.GGGG.WW.YY.RR..."
9507 DATA "......BBGGYYRRRRYYGGBB......"
9508 DATA "......GG.#.#.##.#.#.GG......"
9509 DATA "......YYBBGGYYYYGGBBYY......"
9590 DATA "-"
9600 DATA "JEWELS"
9601 DATA "............................"
9602 DATA "....R........GG........R...."
9603 DATA "...MWY......YWWY......YWM..."
9604 DATA "..GGWBB....MMWWMM....BBWGG.."
9605 DATA "...YWM......RWWR......MWY..."
9606 DATA "....R........BB........R...."
9607 DATA "............................"
9608 DATA ".###....###......###....###."
9609 DATA ".............CC............."
9690 DATA "-"
9700 DATA "CASTLE"
9701 DATA "............................"
9702 DATA "..WW........RRRR........WW.."
9703 DATA "..YY.....MMMYYYYMMM.....YY.."
9704 DATA "..RR.....GGGWWWWGGG.....RR.."
9705 DATA "..YYBBBGGYYYRRRRYYYGGBBBYY.."
9706 DATA "..WWGGGRRBBBYYYYBBBRRGGGWW.."
9707 DATA "..##MMMYY##......##YYMMM##.."
9708 DATA "..##.....##......##.....##.."
9709 DATA "............................"
9710 DATA "......WW....WWWW....WW......"
9790 DATA "-"
9999 DATA "*"
