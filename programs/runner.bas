10 REM nbasic: turbo=2000
20 REM RUNNER. The ball rolls by itself. Tap space to jump, and again in the air.
30 REM The score is the distance. The course is a picture, from line 9000.
40 REM X,Y is the ball's centre, with Y downward. A dot of the screen is 10 units.
50 REM The platforms near the ball are PL() to PR() across, with their tops at PY().
60 CLEAR 5200,&HDDFF:DEFINT M,N
100 REM --- The physics, in units and steps. A frame is two steps
110 GV=.1:JV=5:'   gravity, and what a tap takes from VY
120 JM=2:'         the most jumps between landings
130 V0=5:VG=1:'    the speed at first, and its gain with each lap
140 BR=35:TH=40:'  the ball's radius, and a platform's thickness
150 LS=1:LH=120:'  the lifts' speed, and how far they travel
190 GOSUB 5000:GOSUB 3000
200 REM --- One frame to two retraces. ST is 0 in play and 2 when the game is lost
210 WAIT 64,32,32:WAIT 64,32:KL=KS:KS=((INP(9) AND 64)=0)
220 IF ST=0 THEN GOSUB 300:GOSUB 400:GOSUB 400:GOSUB 700 ELSE GOSUB 1200
230 FC=FC+1:GOSUB 2000:GOSUB 1500:GOSUB 1400:GOTO 210
290 REM --- A tap is space down (KS) that was up (KL). JC counts the jumps
300 IF KL OR NOT KS THEN RETURN
310 IF GR OR JC<JM THEN VY=VY-JV:JC=JC+1:S$="HKOT":IF JC>1 THEN S$="ORVY"
320 RETURN
390 REM --- One step: move the ball and the lifts, then land. GR is true if the ball stands
400 X=X+VX:Y=Y+VY:GR=0
410 LF=LF+LD:IF LF<=0 OR LF>=LH THEN LD=-LD
420 FOR N=0 TO 7:PY(N)=PT(N)+PD(N)*LF
430   IF X+BR>=PL(N) AND X-BR<=PR(N) THEN GOSUB 500
440 NEXT N:IF NOT GR THEN VY=VY+GV
450 RETURN
490 REM --- Stand on platform N if the ball's bottom is between its top and its middle
500 IF Y+BR<PY(N) OR Y+BR>PY(N)+TH/2 THEN RETURN
510 IF VY>2 THEN S$="A"
520 Y=PY(N)-BR:VY=0:JC=0:GR=-1:NG=N:RETURN
690 REM --- Score, speed up with each lap of W units, and replace platforms that are past
700 SC=INT(X/10):IF SC>HS THEN HS=SC
710 IF X>=LP*W THEN LP=LP+1:VX=VX+VG:S$="MMQQTTYY"
720 FOR N=0 TO 7:IF PR(N)<X-300 THEN GOSUB 800
730 NEXT N:IF Y-BR<880 THEN RETURN
740 ST=2:TM=20:S$="TSRQPONMLKJIHGFEDCBA":RETURN
790 REM --- Make N the course's next platform, NP. The lap that it is in starts at LX
800 PL(N)=LX+CL(NP):PR(N)=LX+CR(NP):PT(N)=CT(NP):PD(N)=CD(NP):PY(N)=PT(N)+PD(N)*LF
810 NP=NP+1:IF NP=NC THEN NP=0:LX=LX+W
820 RETURN
1190 REM --- Out of play: count TM down, then wait for a tap
1200 IF TM>0 THEN TM=TM-1:RETURN
1210 IF KS AND NOT KL THEN 3000
1220 RETURN
1390 REM --- Sound the next note of S$ on the PCG8100: A is middle C, a letter to a semitone
1400 IF S$="" THEN OUT 2,0:RETURN
1410 N=15264/2^((ASC(S$)-65)/12):S$=MID$(S$,2)
1420 OUT 12,N MOD 256:OUT 12,N\256:OUT 2,8:RETURN
1490 REM --- Show the page in the next retrace. While it is copied, the display reads the page
1500 WAIT 64,32,32:WAIT 64,32:OUT &H64,0:OUT &H64,PG/256
1510 FOR N=0 TO 11:MID$(V$(N),1)=H$(N):NEXT N
1520 OUT &H64,0:OUT &H64,&HF3:RETURN
1990 REM --- Draw a frame. CX is the camera's place in dots
2000 CX=INT(X/10)-27:GOSUB 2100
2010 FOR I=0 TO 7:GOSUB 2200:NEXT I
2020 GOSUB 2400:GOTO 2600
2090 REM --- Draw the sky, and the sea, whose nearer rows pass faster
2100 FOR U=1 TO 14:MID$(R$(U),1)=B$(U):NEXT U
2110 FOR U=15 TO 22:Z=CX*(U-14)/12+U*U*5:N=Z-32*INT(Z/32)
2120   MID$(R$(U),1)=MID$(W$(N AND 1),N\2+1):MID$(R$(U),81)=PD$
2130 NEXT U:RETURN
2190 REM --- Draw platform I in columns A to B-1, from row U. Lifts are yellow
2200 Z=PL(I)/10-CX:IF Z>159 THEN RETURN
2210 A=INT(Z/2):PH=Z-A*2:B=A+(PR(I)-PL(I))/20:J=1:IF A<0 THEN J=(A AND 3)+1:A=0
2220 IF B>80 THEN B=80 ELSE IF B<=0 THEN RETURN
2230 SY=INT(PY(I)/10):U=SY\4+1:S=SY AND 3:C=4*32+24:IF PD(I)<>0 THEN C=6*32+24
2240 MID$(R$(U),A+1,B-A)=MID$(T$(S,0,PH),J):GOSUB 2720:IF S=0 THEN RETURN
2250 U=U+1:MID$(R$(U),A+1,B-A)=MID$(T$(S,1,PH),J):GOTO 2720
2390 REM --- Draw the ball, turned to pose P. Each column of dots is a number, which Z shifts.
2391 REM On a sinking lift the ball hops by less than a dot: draw it as standing (SB)
2400 SB=(JC=0 AND ABS(PY(NG)-Y-BR)<10):SY=INT((Y-BR)/10):IF SB THEN SY=INT(PY(NG)/10)-7
2410 P=FN L(X/55) AND 3:Z=PW(SY AND 3):U0=INT(SY/4)+1:A=12:B=16:C=7*32+24
2420 FOR U=U0 TO INT((SY+6)/4)+1:IF U<1 OR U>22 THEN 2470
2430   Q=PG+U*120+A:L=0:IF SB AND U*4>SY+7 THEN L=255:' a row shared with the lift
2440   FOR N=0 TO 3:K=FN L(FG(P,N*2)*Z)+16*FN L(FG(P,N*2+1)*Z)
2450     POKE Q+N,K OR PEEK(Q+N) AND L
2460   NEXT N:IF L=0 THEN GOSUB 2720
2470 Z=Z/16:NEXT U:RETURN
2590 REM --- The score, and at the end the verdict
2600 MID$(R$(0),10,8)=STR$(SC)+"      ":MID$(R$(0),22)=STR$(LP)+" ":MID$(R$(0),73,8)=STR$(HS)
2610 IF ST=0 THEN RETURN
2620 U=6:A=20:C=6:A$="  S P L A S H !  ":GOSUB 2700
2630 U=8:A=20:C=5:A$="SPACE plays again"
2690 REM --- Write A$ in row U from column A, in colour C
2700 MID$(R$(U),A+1)=A$:B=A+LEN(A$):C=C*32+8
2710 REM Give columns A to B-1 attribute C: two pairs take the place of those from M to N
2720 Q=PG+U*120+80:M=0
2730 IF PEEK(Q+M)<A THEN M=M+2:GOTO 2730
2740 N=M
2750 IF PEEK(Q+N)<=B AND PEEK(Q+N)<80 THEN N=N+2:GOTO 2750
2760 K=PEEK(Q+N-1):MID$(R$(U),85+M)=MID$(R$(U),81+N)
2770 POKE Q+M,A:POKE Q+M+1,C:POKE Q+M+2,B:POKE Q+M+3,K:RETURN
2990 REM --- A new game, on the first platform
3000 NP=0:LX=-320:LF=0:LD=LS:LP=1:FOR N=0 TO 7:GOSUB 800:NEXT N
3010 X=0:Y=PY(0)-BR:VX=V0:VY=0:JC=0:GR=-1:NG=0:SC=0:ST=0:RETURN
4990 REM --- Set up
5000 WIDTH 80,25:CONSOLE 0,25,0,1:COLOR 7,0,0:PRINT CHR$(12);:LOCATE 0,23,0:OUT 15,&H36
5010 DIM CB(24),PL(7),PR(7),PT(7),PD(7),PY(7)
5020 GOSUB 5100:GOSUB 5300:GOSUB 5500:GOSUB 5600:GOSUB 5700
5030 U=0:A=1:C=6:A$="DISTANCE         LAP    ":GOSUB 2700
5040 A=68:C=6:A$="BEST        ":GOSUB 2700
5050 A=29:C=5:A$="SPACE jumps, and again in the air":GOTO 2700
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
5290 REM --- Draw the sky and keep its rows in B$(). W$() is a row of waves, a dot apart
5300 DIM B$(14),W$(1):A$="7777776662223311111111177":GOSUB 5200
5310 FOR N=1 TO 20:A=N*N*37 MOD 157:B=N*13 MOD 19:GOSUB 5250:NEXT N
5320 FOR B=22 TO 50:N=SQR(600-(46-B)*(46-B)):IF B>32 AND B MOD 3=0 THEN 5340
5330   FOR A=108-N TO 108+N:GOSUB 5250:NEXT A
5340 NEXT B:B=52:FOR A=0 TO 159:GOSUB 5250:NEXT A
5350 FOR U=1 TO 14:B$(U)=R$(U):NEXT U:PD$=CHR$(0)+CHR$(CB(15))+PD$
5360 FOR PH=0 TO 1:FOR N=0 TO 95:J=(N*2+PH) MOD 32
5370   W$(PH)=W$(PH)+CHR$(-4*(J<9)-64*((J+1) MOD 32<9))
5380 NEXT N,PH:RETURN
5490 REM --- Make T$(drop, half, shift): a screen's width of blocks, moved by whole dots
5500 DIM T$(3,1,1),BK(8):RESTORE 7001
5510 FOR U=0 TO 3:READ A$:FOR J=1 TO 7:BK(J)=BK(J)-PW(U)*(MID$(A$,J,1)="#"):NEXT J,U
5520 FOR S=0 TO 3:FOR PH=0 TO 1:Z=PW(S):FOR U=0 TO 1:A$=""
5530   FOR J=1-PH TO 7 STEP 2:A$=A$+CHR$(FN L(BK(J)*Z)+16*FN L(BK(J+1)*Z)):NEXT J
5540   A$=A$+A$+A$:T$(S,U,PH)=A$+A$+A$+A$+A$+A$+A$:Z=Z/16
5550 NEXT U,PH,S:RETURN
5590 REM --- Turn the ball's pictures into FG(pose, column)
5600 DIM FG(3,7):RESTORE 8001
5610 FOR U=0 TO 6:READ A$:FOR P=0 TO 3:FOR J=0 TO 7
5620   IF MID$(A$,P*9+J+1,1)="#" THEN FG(P,J)=FG(P,J)+PW(U)
5630 NEXT J,P,U:RETURN
5690 REM --- List the course's NC platforms from the left: ends, top, and the way it first moves
5700 DIM CL(99),CR(99),CT(99),CD(99),P$(6),NO(6):RESTORE 8990:READ NS
5710 FOR I=1 TO NS:FOR U=0 TO 6:READ A$:P$(U)=LEFT$(A$+SPACE$(64),64):NEXT U
5720   FOR J=1 TO 64:FOR U=0 TO 6:T=INSTR("^=v",MID$(P$(U),J,1))
5730     IF T=0 THEN NO(U)=0 ELSE GOSUB 5800
5740   NEXT U:W=W+80:NEXT J
5750 NEXT I:RETURN
5790 REM --- A block at W in row U starts a platform, unless the row has one open: NO(U)-1
5800 IF NO(U)=0 THEN CL(NC)=W:CT(NC)=560+U*40:CD(NC)=T-2:NC=NC+1:NO(U)=NC
5810 CR(NO(U)-1)=W+80:RETURN
7000 REM --- A platform's block
7001 DATA "#######"
7002 DATA "#######"
7003 DATA "#.###.#"
7004 DATA ".#####."
8000 REM --- The ball, in four turns
8001 DATA "..###... ..###... ..###... ..###..."
8002 DATA ".#####.. .#####.. .#####.. .#####.."
8003 DATA "###..##. #######. #######. ##..###."
8004 DATA "###..##. ###..##. ##..###. ##..###."
8005 DATA "#######. ###..##. ##..###. #######."
8006 DATA ".#####.. .#####.. .#####.. .#####.."
8007 DATA "..###... ..###... ..###... ..###..."
8960 REM --- The course: how many parts, then each as 7 rows of 64 blocks, 80 units by 40.
8970 REM = is a fixed platform. ^ is a lift that rises three rows, and v one that sinks three:
8980 REM leave them the room. At most 100 platforms, and 8 in any 24 columns
8990 DATA 4
9000 REM Small holes
9001 DATA "................................................................"
9002 DATA "................................................................"
9003 DATA "................................................................"
9004 DATA "................................................................"
9005 DATA "........................................========................"
9006 DATA "==========================..=========..............======...===="
9007 DATA "................................................................"
9100 REM Lifts
9101 DATA ".....................................................======....."
9102 DATA "................................................................"
9103 DATA ".....................................vvvvv......................"
9104 DATA "..............=======........................................==="
9105 DATA "............................=======..........======............."
9106 DATA "===............................................................."
9107 DATA ".....^^^^^^....................................................."
9200 REM Double jumps
9201 DATA "................................................................"
9202 DATA ".............vvvv.............................====.............."
9203 DATA "................................................................"
9204 DATA "===.....................................^^^....................."
9205 DATA "....................====....................................^^^^"
9206 DATA "......^^^^......................=====..........................."
9207 DATA "......................................................====......"
9300 REM Stepping stones
9301 DATA ".........vvv...................................................."
9302 DATA "................................................................"
9303 DATA "................................==...............vvv............"
9304 DATA "...===.........................................................."
9305 DATA "..........................===..................................."
9306 DATA "...............^^^....................^^^..............======..."
9307 DATA "................................................................"
