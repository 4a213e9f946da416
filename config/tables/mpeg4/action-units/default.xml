<?xml version="1.0" encoding="UTF-8"?>
<!-- The FAPs of each action unit at intensity 1, in GRETA's "default" library. The values are
     GRETA's (ISIR, GPL 3), and its frames cannot be decoded without them: see README.md. -->
<mapper-table version="1">
  <action-unit name="AU1" left="31=370 33=250 35=50" right="32=370 34=250 36=50"/>
  <action-unit name="AU2" left="31=90 33=310 35=360" right="32=90 34=270 36=360"/>
  <action-unit name="AU4" left="31=-195 33=-195 37=150" right="32=-195 34=-195 38=150"/>
  <action-unit name="AU5" left="19=-450" right="20=-450"/>
  <action-unit name="AU6" left="21=100 39=-100 41=400" right="22=100 40=-100 42=400"/>
  <action-unit name="AU7" left="19=130 21=650" right="20=130 22=650"/>
  <action-unit name="AU10"
    left="8=-600 10=30 55=-130 57=20 61=60"
    right="9=-600 11=30 56=-182 58=20 62=60"
    faps="4=-195 5=26 51=-138 52=24"/>
  <action-unit name="AU12"
    left="6=80 8=-50 10=130 12=156 39=50 53=150 57=176 59=300"
    right="7=101 9=-46 11=138 13=130 40=50 54=150 58=189 60=300"
    faps="4=-74 5=104 51=33 52=89"/>
  <action-unit name="AU14"
    left="53=50 55=30 59=210"
    right="54=50 56=60 60=210"
    faps="5=350 17=-420 51=250 52=190"/>
  <action-unit name="AU15"
    left="8=-50 10=100 12=-220 53=-20 55=150 57=75 59=-350"
    right="9=-50 11=100 13=-220 54=20 56=150 58=75 60=-350"
    faps="4=9 5=18 51=112 52=167"/>
  <action-unit name="AU16"
    left="10=-450 57=-314"
    right="11=-441 58=-314"
    faps="5=-383 16=340 52=-178"/>
  <action-unit name="AU17"
    left="10=35 57=100"
    right="11=73 58=171"
    faps="5=37 16=115 18=420 52=204"/>
  <action-unit name="AU18"
    left="53=-100 55=40 57=340"
    right="54=-150 56=40 58=340"
    faps="16=400 17=240"/>
  <action-unit name="AU20"
    left="6=130 53=130 55=80 57=700 61=26"
    right="7=130 54=130 56=80 58=700 62=26"
    faps="51=50 52=130"/>
  <action-unit name="AU22"
    left="6=-400 8=-620 10=-630 53=-130 55=-60 57=540 61=-20"
    right="7=-400 9=-620 11=-680 54=-130 56=-60 58=540 62=-20"
    faps="4=-270 5=-480 16=210 17=100 51=10 52=-224 63=-10"/>
  <action-unit name="AU23"
    left="8=-290 10=182 55=200 57=609"
    right="9=-290 11=182 56=200 58=609"
    faps="4=-10 5=162 16=-170 17=-330 51=50 52=330"/>
  <action-unit name="AU24"
    left="8=-290 10=130 55=140 57=210"
    right="9=-290 11=130 56=140 58=210"
    faps="4=10 5=-130 51=320 52=280"/>
  <action-unit name="AU25"
    left="8=-55 10=-230 55=-12 57=-160"
    right="9=-55 11=-230 56=-12 58=-160"
    faps="4=-100 5=-206 51=-24 52=-184"/>
  <action-unit name="AU26"
    left="8=-55 10=-620 41=220 55=-12 57=-433"
    right="9=-55 11=-620 42=220 56=-12 58=-433"
    faps="3=220 4=-100 5=-557 18=220 51=-24 52=-400"/>
  <action-unit name="AU27"
    left="8=-125 10=-1290 41=300 53=-60 55=-50 57=-570"
    right="9=-125 11=-1290 42=300 54=-60 56=-50 58=-570"
    faps="3=800 4=-175 5=-1170 18=250 51=-54 52=-550"/>
  <action-unit name="AU29" faps="14=180"/>
  <action-unit name="AU30" faps="15=210"/>
  <action-unit name="AU32"
    faps="5=350 6=380 7=-90 8=-30 9=-30 10=-480 11=30 13=180 14=-100 16=-370 17=-420 44=-350
      47=-40 51=-50 53=-10 56=30"/>
  <action-unit name="AU34" left="39=200" right="40=200"/>
  <action-unit name="AU35" left="39=-300" right="40=-200"/>
  <action-unit name="AU38" left="61=100" right="62=100"/>
  <action-unit name="AU39" left="61=-70" right="62=-70"/>
  <action-unit name="AU43" left="19=940 21=200" right="20=940 22=200"/>
  <action-unit name="AU61" left="23=60000" right="24=60000"/>
  <action-unit name="AU62" left="23=-60000" right="24=-60000"/>
  <action-unit name="AU63" left="19=-700 21=230 25=-40000" right="20=-700 22=230 26=-40000"/>
  <action-unit name="AU64" left="19=260 21=-450 25=40000" right="20=260 22=-450 26=40000"/>
</mapper-table>
