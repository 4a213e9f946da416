<?xml version="1.0" encoding="UTF-8"?>
<!-- A renderer and a control script on other machines of a trusted network.
     On any other network, keep the default address and tunnel: see docs/service.md. -->
<animblend version="1" bind="0.0.0.0">
  <!-- Only these may use the ports, beside this machine itself. Put your own addresses here. -->
  <allow peer="192.0.2.20"/>
  <allow peer="198.51.100.0/24"/>

  <!-- The name by which browsers ask for the viewer, if not by number. -->
  <allow host="lab-pc.local"/>

  <!-- A page of your own, served from elsewhere, that shows the stream. -->
  <allow origin="http://localhost:5173"/>

  <character name="agent">
    <greta/>
  </character>
</animblend>
