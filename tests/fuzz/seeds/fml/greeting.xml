<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE fml-apml SYSTEM "fml-apml.dtd" []>
<fml-apml composition="replace">
  <bml>
    <speech id="s1" start="0.0" language="english" type="SAPI4" voice="marytts" text="">
      <tm id="tm1"/>Hello &amp; welcome<tm id="tm2"/>
      <pitchaccent id="a1" type="Hstar" level="medium" start="s1:tm1" end="s1:tm2"/>
      <boundary id="b1" type="LL" start="s1:tm2" end="s1:tm2+0.5"/>
    </speech>
  </bml>
  <fml>
    <performative id="p1" type="greet" start="s1:tm1" end="s1:tm2" importance="1.0"/>
    <emotion id="e1" type="joy" start="0.5" end="2"/>
    <deictic id="d1" target="cup" start="1" end="p1:end"/>
  </fml>
</fml-apml>
