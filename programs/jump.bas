10 REM nbasic: turbo=2000
20 REM JUMP. Left and right (keypad 4 and 6) run, space dashes and up (8) jumps.
30 REM Gather coins and reach the last flag. The world is a picture, from line 9000.
40 REM MP(column,row) holds its tiles, each 32 units square. Those above 2 are solid.
50 REM X,Y is the player's centre, with Y upward. A dot of the screen is 4 units.
60 CLEAR 4300,&HDDFF:DEFINT M,N
100 REM --- The physics, in units and frames
110 WA=.2:WT=6:'     walking: the gain in speed each frame, and the top speed
120 DA=.24:DT=10:'   dashing, likewise
130 SK=.6:FR=.82:'   the gain in a skid, and what friction leaves of the speed
140 JV=14:JF=10:'    a jump's speed, and the further frames for which up renews it
150 GV=2:FL=22:'     gravity, and the limit of a fall
160 HH=27:'          half the player's height
170 E=1/256:'        the gap to a wall. Single precision would lose a millionth
180 DEF FN R(P)=P-32*INT(P/32):' P mod 32. MOD itself would drop the fraction
190 GOSUB 5000:GOSUB 3000
200 REM --- One frame to two retraces. ST is 0 in play, 1 after a mishap, 2 lost and 3 won
210 WAIT 64,32,32:WAIT 64,32:GOSUB 300
220 IF ST=0 THEN GOSUB 400:GOSUB 500:GOSUB 600:GOSUB 700:GOSUB 1000 ELSE GOSUB 1200
230 FC=FC+1:GOSUB 2000:GOSUB 1500:GOSUB 1400:GOTO 210
290 REM --- The keys: D is right less left, KU is up, KS is space and KL was space
300 K=INP(0):D=((K AND 16)=0)-((K AND 64)=0):KU=((INP(1) AND 1)=0)
310 KL=KS:KS=((INP(9) AND 64)=0):RETURN
390 REM --- Run. DF is the way that the player faces
400 IF D=0 THEN VX=VX*FR:RETURN
410 DF=D:IF D*VX<0 THEN VX=VX+D*SK:RETURN
420 IF KS THEN AC=DA:TS=DT ELSE AC=WA:TS=WT
430 IF D*VX>TS THEN V=D*VX*FR:IF V<TS THEN V=TS
440 IF D*VX<=TS THEN V=D*VX+AC:IF V>TS THEN V=TS
450 VX=D*V:RETURN
490 REM --- Jump and fall. GR is the tile underfoot, and JT the frames of lift that are left
500 IF NOT KU THEN JT=0:GOTO 530
510 IF GR>0 THEN VY=JV:JT=JF:S$="HKOT":GOTO 530
520 IF JT>0 THEN VY=JV:JT=JT-1
530 VY=VY-GV:IF VY<-FL THEN VY=-FL
540 RETURN
590 REM --- Move across, and push out of a wall
600 X=X+VX:PX=X:GOSUB 800:IF T<=2 THEN RETURN
610 IF VX<0 THEN X=X-FN R(X)+32 ELSE X=X-FN R(X)-E
620 VX=0:RETURN
690 REM --- Move up or down, and push out of a ceiling or the ground
700 Y=Y+VY:PX=X:GR=0:GOSUB 800:IF T<=2 THEN RETURN
710 IF VY<0 THEN Y=Y-FN R(PY)+32:GR=T ELSE Y=Y-FN R(PY)-E
720 VY=0:RETURN
790 REM --- Test feet, centre and head at PX. T is the first solid tile, if any, and PY its point
800 PY=Y-HH:GOSUB 850:IF T>2 THEN RETURN
810 PY=Y:GOSUB 850:IF T>2 THEN RETURN
820 PY=Y+HH
840 REM T is the tile at PX,PY: MP(N,M). The top and bottom rows go on for ever
850 N=INT(PX/32):IF N<0 OR N>=W THEN T=6:RETURN
860 M=H-1-INT(PY/32):IF M<0 THEN M=0 ELSE IF M>=H THEN M=H-1
870 T=MP(N,M):RETURN
990 REM --- Take coins, and mind the spikes and the pits. RX,RY is where to come back
1000 PX=X:FOR J=-1 TO 1:PY=Y+J*HH:GOSUB 850
1010   IF T=1 THEN MP(N,M)=0:SC=SC+1:S$="X]]]":IF SC>HS THEN HS=SC
1020 NEXT J
1030 IF GR=7 OR Y<-HH THEN LV=LV-1:ST=1:TM=30:S$="TSRQPONMLKJIHGFEDCBA":RETURN
1040 IF X<RX+16 THEN RETURN
1050 FOR M=0 TO H-1:IF MP(N,M)=2 THEN RX=N*32+16:RY=(H-1-M)*32+HH:S$="MMQQTTYY"
1060 NEXT M:IF RX<GX OR GX=0 THEN RETURN
1070 ST=3:TM=30:E$="   Y O U   M A D E   I T !   ":S$="MMMQQQTTTYYYYYYTTTYYYYYYYYY":RETURN
1190 REM --- Out of play: a winner coasts. Count TM down, then come back or wait for space
1200 IF ST=3 THEN D=0:KU=0:GOSUB 400:GOSUB 500:GOSUB 600:GOSUB 700
1210 IF TM>0 THEN TM=TM-1:RETURN
1220 IF ST>1 THEN IF KS AND NOT KL THEN 3000 ELSE RETURN
1230 IF LV>0 THEN 3100
1240 ST=2:E$="      G A M E   O V E R      ":S$="HHHHHGGGGGFFFFFEEEEEEEEEE":RETURN
1390 REM --- Sound the next note of S$ on the PCG8100: A is middle C, a letter to a semitone
1400 IF S$="" THEN OUT 2,0:RETURN
1410 N=15264/2^((ASC(S$)-65)/12):S$=MID$(S$,2)
1420 OUT 12,N MOD 256:OUT 12,N\256:OUT 2,8:RETURN
1490 REM --- Show the page in the next retrace. While it is copied, the display reads the page
1500 WAIT 64,32,32:WAIT 64,32:OUT &H64,0:OUT &H64,PG/256
1510 FOR N=0 TO 11:MID$(V$(N),1)=H$(N):NEXT N
1520 OUT &H64,0:OUT &H64,&HF3:RETURN
1990 REM --- Draw a frame. FX is the player's place in dots, and CX the camera's
2000 FX=INT(X/4+.5):CX=FX-64
2010 IF CX<0 THEN CX=0 ELSE IF CX>W*8-160 THEN CX=W*8-160
2020 GOSUB 2100:GOSUB 2200
2030 P=0:IF ABS(VX)>.5 THEN P=1+(INT(X/28) AND 1)
2040 IF GR=0 THEN P=3 ELSE IF D*VX<-.5 THEN P=4
2050 CF=7:IF ST=1 OR LV=0 THEN P=5:CF=2
2060 GOSUB 2500:GOTO 2600
2090 REM --- Draw the sky, and the distance, which scrolls at a quarter of the pace
2100 FOR U=1 TO 12:MID$(R$(U),1)=B$(U,0):NEXT U
2110 PH=CX\4 AND 1:N=CX\8 MOD 80
2120 FOR U=13 TO 22:MID$(R$(U),1)=MID$(B$(U,PH),N+1):MID$(R$(U),81-N)=B$(U,PH)
2130 MID$(R$(U),81)=PD$:NEXT U:RETURN
2190 REM --- Draw the tiles. The camera is OX cells along, less a dot if PH is 1
2200 PH=CX AND 1:OX=(CX+PH)/2:N0=OX\4:N1=(OX+79)\4
2210 FOR M=0 TO H-1:U=23-2*(H-M):Q=PG+U*120+80:QE=Q+34:A=0:T=MP(N0,M)
2220   FOR N=N0+1 TO N1:IF MP(N,M)<>T THEN GOSUB 2300
2230   NEXT N:GOSUB 2300
2240 NEXT M:RETURN
2290 REM --- A run of tile T, from column A up to tile N, and its colour pairs if there is room
2300 B=N*4-OX:IF B>80 THEN B=80
2310 IF T=0 THEN C=CB(U):K=CB(U+1):GOTO 2350
2320 C=CT(T,0):K=CT(T,1):J=((A+OX) AND 3)+1
2330 FOR L=A+1 TO B STEP 20:MID$(R$(U),L,B+1-L)=MID$(T$(T,0,PH),J)
2340 MID$(R$(U+1),L,B+1-L)=MID$(T$(T,1,PH),J):NEXT L
2350 IF Q<QE THEN POKE Q,A:POKE Q+1,C:POKE Q+120,A:POKE Q+121,K:Q=Q+2
2360 A=B:T=MP(N,M):RETURN
2390 REM --- The player is a line with no width, so shift the figure OF dots clear of a wall
2400 PX=X+16:GOSUB 800:IF T>2 THEN OF=INT(PX/32)*8-4-FX:RETURN
2410 PX=X-16:GOSUB 800:IF T>2 THEN OF=INT(PX/32)*8+12-FX:RETURN
2420 OF=OF-SGN(OF):RETURN
2490 REM --- Draw pose P in colour CF. Each of its columns of dots is a number, which Z shifts
2500 GOSUB 2400:SX=FX+OF-4-CX:SY=75-INT((Y-HH)/4):Z=PW(SY AND 3):P=P*2-(DF<0)
2510 A=INT(SX/2):B=INT(SX/2+4.5):U0=INT(SY/4)+1
2520 FOR U=U0 TO U0+3:IF U<1 OR U>22 THEN 2560
2530   J=1-(SX AND 1):Q=PG+U*120
2540   FOR N=A TO B-1:POKE Q+N,FN L(FG(P,J)*Z)+16*FN L(FG(P,J+1)*Z):J=J+2:NEXT N
2550   C=CF*32+24:GOSUB 2720
2560 Z=Z/16:NEXT U:RETURN
2590 REM --- The score, and at the end the verdict
2600 MID$(R$(0),8)=RIGHT$(" "+STR$(SC),3):MID$(R$(0),77)=RIGHT$(" "+STR$(HS),3)
2610 MID$(R$(0),17)="   ":MID$(R$(0),17)=STRING$(LV,"♥"):IF ST<2 THEN RETURN
2620 U=5:A=25:C=6:A$=E$:GOSUB 2700
2630 U=7:A=25:C=5:A$="      SPACE plays again      "
2690 REM --- Write A$ in row U from column A, in colour C
2700 MID$(R$(U),A+1)=A$:B=A+LEN(A$):C=C*32+8
2710 REM Give columns A to B-1 attribute C: two pairs take the place of those from M to N
2720 Q=PG+U*120+80:M=0
2730 IF PEEK(Q+M)<A THEN M=M+2:GOTO 2730
2740 N=M
2750 IF PEEK(Q+N)<=B AND PEEK(Q+N)<80 THEN N=N+2:GOTO 2750
2760 K=PEEK(Q+N-1):MID$(R$(U),85+M)=MID$(R$(U),81+N)
2770 POKE Q+M,A:POKE Q+M+1,C:POKE Q+M+2,B:POKE Q+M+3,K:RETURN
2990 REM --- A new game: read the world. GX is the last flag's place, and NC counts the coins
3000 RESTORE 8990:READ W,H:SC=0:LV=3:NC=0:GX=0
3010 FOR A=0 TO W-1 STEP 64:FOR M=0 TO H-1:READ A$:FOR N=A TO A+63
3020   C$=MID$(A$,N-A+1,1):IF C$="." OR C$="" THEN MP(N,M)=0:GOTO 3060
3030   T=INSTR("oF=#BS^",C$):MP(N,M)=T:IF T=1 THEN NC=NC+1
3040   IF T=2 AND N*32>GX THEN GX=N*32
3050   IF C$="@" THEN RX=N*32+16:RY=(H-1-M)*32+HH
3060 NEXT N,M,A
3070 U=0:A=1:C=6:A$="COINS   0/"+LEFT$(MID$(STR$(NC),2)+"  ",3):GOSUB 2700
3080 A=16:C=2:A$="   ":GOSUB 2700:A=71:C=6:A$="BEST    ":GOSUB 2700
3090 A=24:C=5:A$="LEFT, RIGHT run   UP jumps   SPACE dashes":GOSUB 2700
3095 REM --- A new life
3100 X=RX:Y=RY:VX=0:VY=0:GR=3:JT=0:DF=1:OF=0:ST=0:RETURN
4990 REM --- Set up
5000 WIDTH 80,25:CONSOLE 0,25,0,1:COLOR 7,0,0:PRINT CHR$(12);:LOCATE 0,23,0:OUT 15,&H36
5010 RESTORE 8990:READ W,H:NT=7:DIM MP(W,H-1),CB(24),B$(22,1)
5020 GOSUB 5100:GOSUB 5300:GOSUB 5500:GOTO 5600
5090 REM --- Each frame is drawn on a hidden page at PG, laid out as video RAM is: a row has
5091 REM 80 cells, then 20 pairs of column and attribute. Strings are aimed at both, so that MID$
5092 REM moves blocks: R$() at the page's rows, H$() at its twelfths, V$() at the screen's
5100 DIM R$(24),H$(11),V$(11),PW(7):PG=222*256:VR=243*256:PD$=STRING$(40,80)
5110 L=120:FOR U=0 TO 24:A=PG+U*L:Q=VARPTR(R$(U)):GOSUB 5180:NEXT U
5120 L=230:FOR U=0 TO 11:A=PG+U*L:Q=VARPTR(H$(U)):GOSUB 5180
5130   A=VR+U*L:Q=VARPTR(V$(U)):GOSUB 5180
5140 NEXT U
5150 PW(0)=1:FOR N=1 TO 7:PW(N)=PW(N-1)*2:NEXT N
5160 DEF FN L(Z)=INT(Z)-16*INT(Z/16):' the low four bits: one side of a cell
5170 RETURN
5180 POKE Q,L:POKE Q+1,A-256*INT(A/256):POKE Q+2,INT(A/256):RETURN
5190 REM --- Blank the page. CB() is the attribute of each row, from the colours in A$
5200 FOR U=0 TO 24:CB(U)=VAL(MID$(A$,U+1,1))*32+24
5210   MID$(R$(U),1)=STRING$(81,0)+CHR$(CB(U))+PD$
5220 NEXT U:RETURN
5240 REM --- Set the dot at A,B on the page
5250 Q=PG+(B\4+1)*120+A\2:POKE Q,PEEK(Q) OR PW((A AND 1)*4+(B AND 3)):RETURN
5290 REM --- Draw the mountains twice, a dot apart, and the sky. Keep their rows in B$()
5300 FOR PH=0 TO 1:A$="7766667777777111111111177":GOSUB 5200
5310   FOR A=0 TO 159:N=A+PH:B=INT(48+ABS(N MOD 80-40)/4+ABS(N MOD 32-16)*.75):GOSUB 5250
5320     FOR B=(B OR 3)+2 TO 87 STEP 4:GOSUB 5250:NEXT B
5330   NEXT A:FOR U=13 TO 22:B$(U,PH)=LEFT$(R$(U),80):NEXT U
5340 NEXT PH
5350 FOR N=1 TO 24:A=N*N*37 MOD 157:B=N*13 MOD 47:GOSUB 5250:NEXT N
5360 FOR M=-6 TO 6:FOR N=-6 TO 6
5370   IF N*N+M*M<42 AND (N+4)*(N+4)+(M+2)*(M+2)>34 THEN A=134+N:B=11+M:GOSUB 5250
5380 NEXT N,M:FOR U=1 TO 12:B$(U,0)=R$(U):NEXT U:RETURN
5490 REM --- Turn the tiles' pictures into T$(tile, half, shift), six copies each
5500 DIM T$(NT,1,1),CT(NT,1),P$(7):RESTORE 7000
5510 FOR T=1 TO NT:FOR U=0 TO 1:READ C:CT(T,U)=C*32+24:NEXT U,T
5520 FOR U=0 TO 7:READ P$(U):NEXT U
5530 FOR T=1 TO NT:FOR U=0 TO 1:FOR PH=0 TO 1:A$=""
5540   FOR N=0 TO 3:K=0:FOR J=0 TO 7
5550     IF MID$(P$(U*4+J MOD 4),T*8-6+N*2+J\4-PH,1)="#" THEN K=K+PW(J)
5560   NEXT J:A$=A$+CHR$(K):NEXT N
5570   T$(T,U,PH)=A$+A$+A$+A$+A$+A$
5580 NEXT PH,U,T:RETURN
5590 REM --- Turn the figure's pictures into FG(pose, column), facing right and then left
5600 DIM FG(11,9):RESTORE 8001:Z=1
5610 FOR U=0 TO 12:READ A$:FOR P=0 TO 5:FOR J=1 TO 8
5620   IF MID$(A$,P*9+J,1)="#" THEN FG(P*2,J)=FG(P*2,J)+Z:FG(P*2+1,9-J)=FG(P*2,J)
5630 NEXT J,P:Z=Z*2:NEXT U:RETURN
6990 REM --- Tiles 1 to 7: coin, flag, grass, earth, brick, stone, spikes. Two colours each
7000 DATA 6,6, 3,7, 4,2, 2,2, 3,3, 5,5, 7,7
7010 DATA " ....... #####.. ####### ####.## ####### ####### .#...#."
7011 DATA " ..###.. ####### ####### ####### ####### #.....# .#...#."
7012 DATA " .##.##. #####.. ####### #.##### ####### #.###.# .#...#."
7013 DATA " .##.##. ###.... #.###.# ####### ....... #.###.# ###.###"
7014 DATA " .##.##. #...... ....... #####.# ###.### #.###.# ###.###"
7015 DATA " .##.##. #...... ####### ####### ###.### #.....# #######"
7016 DATA " ..###.. #...... ##.#### ##.#### ###.### ####### #######"
7017 DATA " ....... #...... ####### ####### ....... ....... ......."
8000 REM --- The figure: standing, two strides, jumping, skidding, beaten
8001 DATA "..####.. ..####.. ..####.. ..####.. ...####. ..####.."
8002 DATA ".####### .####### .####### .####### ..###### .######."
8003 DATA ".###.#.. .###.#.. .###.#.. .###.#.. ..###.#. .#.##.#."
8004 DATA ".######. .######. .######. .######. ..###### .######."
8005 DATA "..###... ..###... ..###... ..###..# #..###.. #.#..#.#"
8006 DATA "..####.. .#####.# ..####.. .####### .####### #.####.#"
8007 DATA ".######. #.#####. .#####.. #.####.. ..####.. .######."
8008 DATA "#.####.# #.####.. .######. #.####.. ..####.. ..####.."
8009 DATA "#.####.# ..####.. ..####.. ..#####. .####... ..####.."
8010 DATA "..####.. .######. ...###.. ..#...#. .#..#... ..####.."
8011 DATA "..#..#.. ##....#. .###.#.. ###...## #..#.... .#....#."
8012 DATA "..#..#.. #.....#. .#.##... #....... #..#.... .#....#."
8013 DATA "..##.##. ......## ...###.. ........ ##.##... ##....##"
8970 REM --- The world: its columns and rows, then parts of 64 columns. @ is the start,
8980 REM o a coin, F a flag, = grass, # earth, B brick, S stone and ^ spikes.
8985 REM Three parts all but fill the memory
8990 DATA 192,11
9000 REM The meadow
9001 DATA "S..............................................................."
9002 DATA "S..............................................................."
9003 DATA "S..............................................................."
9004 DATA "S..............................................................."
9005 DATA "S..............ooo.............................................."
9006 DATA "S.............BBBBB................oo.........oo.......ooo......"
9007 DATA "S......................oo........======........................."
9008 DATA "S.....................o..o.......######........................."
9009 DATA "S...@...o.o.o...............=====######.......................F."
9010 DATA "============================###########=======..=======...======"
9011 DATA "##############################################..#######...######"
9100 REM The ruins
9101 DATA "................................................................"
9102 DATA "................................................................"
9103 DATA "................................oo.............................."
9104 DATA "................................................................"
9105 DATA "............................oo.................................."
9106 DATA "......ooo............oo....BBBB.........oooo...................."
9107 DATA "...............SS...BBBB...............SSSSSS..................."
9108 DATA "...............SS..................................o............"
9109 DATA "...............SS......................o.o.o......SSS.......F..."
9110 DATA "======^^^========.................=============^^^SSS^^^========"
9111 DATA "#################.................##############################"
9200 REM The pillars
9201 DATA "...............................................................S"
9202 DATA "...............................................................S"
9203 DATA "...............................................................S"
9204 DATA "...............................................................S"
9205 DATA ".........ooo...................................................S"
9206 DATA "..................................oo.......oo.....oo...........S"
9207 DATA ".......o.....o...............oo...SS..............BB...........S"
9208 DATA "........................oo...SS...SS.......................F...S"
9209 DATA "........................SS...SS...SS...................========="
9210 DATA "=======.......=======...SS...SS...SS...====^^====......#########"
9211 DATA "#######.......#######...SS...SS...SS...##########......#########"
