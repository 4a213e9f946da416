<bml id="nod" composition="append">
  <head id="h1" lexeme="nod" start="0" end="1.5"/>
  <gesture id="g1" lexeme="greeting" start="h1:end" end="3"/>
  <face id="f1" start="0.2" end="2"><lexeme lexeme="joy" amount="1"/></face>
  <gaze id="z1" target="cup" start="0" end="1"/>
</bml>
