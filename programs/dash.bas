10 REM nbasic: turbo=2000
20 REM DASH. Left and right (keypad 4 and 6) run, space dashes and up (8) jumps.
30 REM A time trial: the clock starts when you do. The course is a picture, from line 9000.
40 REM MP(column,row) holds its tiles, each 32 units square. Those above 2 are solid.
50 REM X,Y is the player's centre, with Y upward. A dot of the screen is 4 units.
60 CLEAR 4200,&HDDFF:DEFINT M,N
100 REM --- The physics, in units and frames
110 WA=.2:WT=6:'     walking: the gain in speed each frame, and the top speed
120 DA=.24:DT=10:'   dashing, likewise
130 SK=.6:FR=.82:'   the gain in a skid, and what friction leaves of the speed
140 JV=14:JF=10:'    a jump's speed, and the further frames for which up renews it
150 GV=2:FL=22:'     gravity, and the limit of a fall
160 HH=27:'          half the player's height
170 E=1/256:'        the gap to a wall. Single precision would lose a millionth
180 DEF FN R(P)=P-32*INT(P/32):' P mod 32. MOD itself would drop the fraction
182 IG=.5:IR=.97:'   on ice: the share of each gain that is left, and the friction
184 TL=45:TG=29:TV=34:' seconds: the limit, and the times for gold and silver
190 GOSUB 5000:GOSUB 3000
200 REM --- One frame to two retraces. ST is 0 in play, 1 after a fall, 2 lost and 3 won
210 WAIT 64,32,32:WAIT 64,32:GOSUB 300
220 IF ST=0 THEN GOSUB 400:GOSUB 500:GOSUB 600:GOSUB 700:GOSUB 1000 ELSE GOSUB 1200
230 GOSUB 1100:FC=FC+1:GOSUB 2000:GOSUB 1500:GOSUB 1400:GOTO 210
290 REM --- The keys: D is right less left, KU is up, KS is space and KL was space
300 K=INP(0):D=((K AND 16)=0)-((K AND 64)=0):KU=((INP(1) AND 1)=0)
310 KL=KS:KS=((INP(9) AND 64)=0):RETURN
390 REM --- Run, with grip G and friction F. DF is the way that the player faces
400 IF GR=6 THEN G=IG:F=IR ELSE G=1:F=FR
410 IF D=0 THEN VX=VX*F:RETURN
420 DF=D:IF D*VX<0 THEN VX=VX+D*SK*G:RETURN
430 IF KS THEN AC=DA:TS=DT ELSE AC=WA:TS=WT
440 IF D*VX>TS THEN V=D*VX*F:IF V<TS THEN V=TS
450 IF D*VX<=TS THEN V=D*VX+AC*G:IF V>TS THEN V=TS
460 VX=D*V:RETURN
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
840 REM T is the tile at PX,PY: MP(N,M). Above is sky, and the bottom row goes on for ever
850 N=INT(PX/32):IF N<0 OR N>=W THEN T=5:RETURN
860 M=H-1-INT(PY/32):IF M<0 THEN T=0:RETURN
870 IF M>=H THEN M=H-1
880 T=MP(N,M):RETURN
990 REM --- Skids, pits and flags. RX,RY is where to come back, and BT the best time
1000 IF GR>0 AND D*VX<-.5 THEN S$=CHR$(98+(FC-2*INT(FC/2))*3)
1010 IF Y<-HH THEN ST=1:TM=20:S$="TSRQPONMLKJIHGFEDCBA":RETURN
1020 N=INT(X/32):IF X<RX+16 THEN RETURN
1030 FOR M=0 TO H-1:IF MP(N,M)=2 THEN RX=N*32+16:RY=(H-1-M)*32+HH:S$="MMQQTTYY"
1040 NEXT M:IF RX<GX OR GX=0 THEN RETURN
1050 ST=3:TM=30:S$="MMMQQQTTTYYYYYYTTTYYYYYYYYY":IF BT=0 OR TI<BT THEN BT=TI
1060 E$="         B R O N Z E         ":IF TI<TV THEN E$="         S I L V E R         "
1070 IF TI<TG THEN E$="          G O L D !          "
1080 RETURN
1090 REM --- The clock: TI is in seconds, of which a frame is 1/31.2
1100 IF ST>1 OR (TI=0 AND D=0) THEN RETURN
1110 TI=TI+1/31.2:IF TI<TL THEN RETURN
1120 TI=TL:ST=2:TM=30:VX=0:E$="        T I M E   U P        "
1130 S$="HHHHHGGGGGFFFFFEEEEEEEEEE":RETURN
1190 REM --- Out of play: a winner coasts. Count TM down, then come back or wait for space
1200 IF ST=3 THEN D=0:KU=0:GOSUB 400:GOSUB 500:GOSUB 600:GOSUB 700
1210 IF TM>0 THEN TM=TM-1:RETURN
1220 IF ST=1 THEN 3100
1230 IF KS AND NOT KL THEN 3000
1240 RETURN
1390 REM --- Sound the next note of S$ on the PCG8100: A is middle C, a letter to a semitone
1400 IF S$="" THEN OUT 2,0:RETURN
1410 N=15264/2^((ASC(S$)-65)/12):S$=MID$(S$,2)
1420 OUT 12,N MOD 256:OUT 12,N\256:OUT 2,8:RETURN
1490 REM --- Show the page in the next retrace. While it is copied, the display reads the page
1500 WAIT 64,32,32:WAIT 64,32:OUT &H64,0:OUT &H64,PG/256
1510 FOR N=0 TO 11:MID$(V$(N),1)=H$(N):NEXT N
1520 OUT &H64,0:OUT &H64,&HF3:RETURN
1990 REM --- Draw a frame. FX is the player's place in dots, and CX the camera's
2000 FX=INT(X/4+.5):CX=FX-44
2010 IF CX<0 THEN CX=0 ELSE IF CX>W*8-160 THEN CX=W*8-160
2020 GOSUB 2100:GOSUB 2200
2030 P=0:IF ABS(VX)>.5 THEN P=1+(INT(X/28) AND 1)
2040 IF GR=0 THEN P=3 ELSE IF D*VX<-.5 THEN P=4
2050 CF=7:IF ABS(VX)>WT THEN CF=6
2060 IF ST=1 OR TI=TL THEN P=5:CF=2
2070 GOSUB 2500:IF P\2=4 THEN GOSUB 2800
2080 GOTO 2600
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
2590 REM --- The times and the speed, and at the end the verdict
2600 A=7:Z=TI:GOSUB 2650:IF BT>0 THEN A=76:Z=BT:GOSUB 2650
2610 MID$(R$(0),14)=STRING$(10,"─"):MID$(R$(0),14,10)=STRING$(ABS(VX)*10/DT+.5,"▇")
2620 IF ST<2 THEN RETURN
2630 U=5:A=25:C=6:A$=E$:GOSUB 2700
2640 U=7:A=25:C=5:A$="      SPACE plays again      ":GOTO 2700
2650 N=Z*10:MID$(R$(0),A)=RIGHT$(STR$(N\10),2)+"."+CHR$(48+N MOD 10):RETURN
2690 REM --- Write A$ in row U from column A, in colour C
2700 MID$(R$(U),A+1)=A$:B=A+LEN(A$):C=C*32+8
2710 REM Give columns A to B-1 attribute C: two pairs take the place of those from M to N
2720 Q=PG+U*120+80:M=0
2730 IF PEEK(Q+M)<A THEN M=M+2:GOTO 2730
2740 N=M
2750 IF PEEK(Q+N)<=B AND PEEK(Q+N)<80 THEN N=N+2:GOTO 2750
2760 K=PEEK(Q+N-1):MID$(R$(U),85+M)=MID$(R$(U),81+N)
2770 POKE Q+M,A:POKE Q+M+1,C:POKE Q+M+2,B:POKE Q+M+3,K:RETURN
2790 REM --- A skid throws up dust ahead of the feet
2800 U=U0+3:IF DF>0 THEN A=A-3 ELSE A=B
2810 IF U<1 OR A<0 OR A>77 THEN RETURN
2820 FOR N=A TO A+2:POKE PG+U*120+N,INT(RND(1)*256) AND &HDE:NEXT N
2830 B=A+3:C=7*32+24:GOTO 2720
2990 REM --- A new run
3000 RX=X0:RY=Y0:TI=0
3090 REM Start, or come back after a fall
3100 X=RX:Y=RY:VX=0:VY=0:GR=3:JT=0:DF=1:OF=0:ST=0:RETURN
4990 REM --- Set up
5000 WIDTH 80,25:CONSOLE 0,25,0,1:COLOR 7,0,0:PRINT CHR$(12);:LOCATE 0,23,0:OUT 15,&H36
5010 NT=6:DIM CB(24),B$(22,1):GOSUB 5100:GOSUB 5300:GOSUB 5500:GOSUB 5600:GOSUB 5700
5020 U=0:A=1:C=7:A$="TIME     ":GOSUB 2700:A=70:C=7:A$="BEST --.-":GOSUB 2700
5030 A=13:C=4:A$=SPACE$(6):GOSUB 2700:A=19:C=6:A$=SPACE$(4):GOSUB 2700
5040 A=26:C=5:A$="LEFT, RIGHT run   UP jumps   SPACE dashes":GOTO 2700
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
5290 REM --- Draw the city twice, a dot apart, and the sky. Keep their rows in B$()
5300 FOR PH=0 TO 1:A$="7766662222333111111111177":GOSUB 5200
5310   FOR A=0 TO 159:N=(A+PH) MOD 160:IF N MOD 10>7 THEN 5330
5320     FOR B=49+3*VAL(MID$("3051420635172504",N\10+1,1)) TO 87 STEP 3:GOSUB 5250:NEXT B
5330   NEXT A:FOR U=13 TO 22:B$(U,PH)=LEFT$(R$(U),80):NEXT U
5340 NEXT PH
5350 FOR B=10 TO 44:N=SQR(310-(B-27)*(B-27)):IF B>24 AND B MOD 3=0 THEN 5370
5360   FOR A=124-N TO 124+N:GOSUB 5250:NEXT A
5370 NEXT B:FOR U=1 TO 12:B$(U,0)=R$(U):NEXT U:RETURN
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
5690 REM --- Read the course. X0,Y0 is the start, and GX the last flag's place
5700 RESTORE 8990:READ W,H:DIM MP(W,H-1)
5710 FOR A=0 TO W-1 STEP 64:FOR M=0 TO H-1:READ A$:FOR N=A TO A+63
5720   C$=MID$(A$,N-A+1,1):IF C$="." OR C$="" THEN 5750
5730   T=INSTR(">F=#B~",C$):MP(N,M)=T:IF T=2 AND N*32>GX THEN GX=N*32
5740   IF C$="@" THEN X0=N*32+16:Y0=(H-1-M)*32+HH
5750 NEXT N,M,A:RETURN
6990 REM --- Tiles 1 to 6: arrow, flag, track, girder, brick, ice. Two colours each
7000 DATA 4,4, 7,7, 7,2, 2,2, 3,3, 5,5
7010 DATA " ##..... ##..##. ####### ####### ####### #######"
7011 DATA " .##.... ##..##. ####### ##...## ####### #######"
7012 DATA " ..##... ..##..# ....... #.#.#.# ####### ####.##"
7013 DATA " ...##.. ..##..# ####### #..#..# ....... ###.##."
7014 DATA " ..##... ##..##. ####### #.#.#.# ###.### ##.##.#"
7015 DATA " .##.... ##..##. ####### ##...## ###.### ####.##"
7016 DATA " ##..... ..##..# ####### ####### ###.### #######"
7017 DATA " ....... ..##..# ....... ....... ....... .#..#.."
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
8970 REM --- The course: its columns and rows, then parts of 64 columns. @ is the start,
8980 REM > an arrow, F a flag, = track, # girder, B brick and ~ ice
8990 DATA 256,7
9000 REM The straight
9001 DATA "B..............................................................."
9002 DATA "B..............................................................."
9003 DATA "B..............................................................."
9004 DATA "B.........>...........>...........>...........>...........>....."
9005 DATA "B...@..........................................................."
9006 DATA "================================================================"
9007 DATA "################################################################"
9100 REM Hurdles, and the first ice
9101 DATA "................................................................"
9102 DATA "................................................................"
9103 DATA "................................................................"
9104 DATA "............................B...............................>>.."
9105 DATA "B...........................B........F..........B..............."
9106 DATA "================...=================~~~~~~~~~~~~~~~~~~~~~~~~~~~~"
9107 DATA "################...#############################################"
9200 REM Long jumps
9201 DATA "................................................................"
9202 DATA "................................................................"
9203 DATA "...............................................F................"
9204 DATA "....................>>>......................========..........."
9205 DATA "...........F.................................########.....~~~~~~"
9206 DATA "~~~~.....================.......=============########.....######"
9207 DATA "####.....################.......#####################.....######"
9300 REM Thin ice
9301 DATA "...............................................................B"
9302 DATA ".......................................................F.......B"
9303 DATA ".......................................................F.......B"
9304 DATA ".......................>>>.............................F.......B"
9305 DATA ".......F...............................................F.......B"
9306 DATA ".....===========~~~~~~~~~~~~.......~~~~~......=================="
9307 DATA ".....#######################.......#####......##################"
