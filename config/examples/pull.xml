<?xml version="1.0" encoding="UTF-8"?>
<!-- The daemon makes every connection and shares no folder: it polls GRETA's three "Server To
     External" modules, and sends documents as text to its FML and BML receivers. None of these is
     in a stock GRETA configuration, so the ports are whatever you give them there. -->
<animblend version="1">
  <character name="agent">
    <greta host="127.0.0.1" mode="pull" fap="9701" bap="9702" audio="9703"
           fml="9704" bml="9705" command="9912"/>
  </character>
</animblend>
