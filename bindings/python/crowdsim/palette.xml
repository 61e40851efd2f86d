<?xml version="1.0" encoding="UTF-8"?>
<!-- crowdsim's nodes, for Groot2 to import. crowdsim.trees reads and writes by this list too. -->
<root BTCPP_format="4">
  <TreeNodesModel>
    <Condition ID="Emotion">
      <input_port name="is">calm, angry, fear or panic</input_port>
    </Condition>
    <Condition ID="Has">
      <input_port name="target">a target such as goal or officer, or x;y</input_port>
      <input_port name="within">m; a number, or low;high</input_port>
      <input_port name="beyond">m; a number, or low;high</input_port>
    </Condition>
    <Condition ID="Value">
      <input_port name="of">a variable or field</input_port>
      <input_port name="above">a number, or low;high</input_port>
      <input_port name="below">a number, or low;high</input_port>
    </Condition>
    <Condition ID="Trapped"/>
    <Condition ID="Tired">
      <input_port name="above">tiredness, 0 to 100; a number, or low;high</input_port>
    </Condition>
    <Condition ID="Sensed">
      <input_port name="stimulus">the name of one, such as scream or runners</input_port>
    </Condition>
    <Condition ID="Ordered">
      <input_port name="to">move, avoid or attack</input_port>
    </Condition>
    <Condition ID="Appointed"/>
    <Condition ID="UnderOrder">
      <input_port name="is">none, go_to, forced_walk, forced_run or follow</input_port>
    </Condition>
    <Condition ID="Undecided"/>
    <Condition ID="Purpose">
      <input_port name="is">a purpose such as protest, invade or keep_safe</input_port>
    </Condition>
    <Action ID="Decide">
      <input_port name="to">a purpose such as protest, or none</input_port>
      <input_port name="seconds">for which it stands; a number, or low;high</input_port>
      <input_port name="target">whom or what it is about, such as casualty</input_port>
      <input_port name="within">m; a number, or low;high</input_port>
    </Action>
    <Condition ID="Charging"/>
    <Condition ID="ClearShot">
      <input_port name="target">a target such as goal or officer, or x;y</input_port>
    </Condition>
    <Condition ID="Roused">
      <input_port name="to">nothing, throw, fight, fall_back, loot, burn or build</input_port>
    </Condition>
    <Condition ID="Skirmishing">
      <input_port name="above">0 to 1; a number, or low;high</input_port>
    </Condition>
    <Condition ID="Pressed"/>
    <Condition ID="Seeking">
      <input_port name="is">on_foot, from_afar or resting</input_port>
    </Condition>
    <Action ID="Perform"/>
    <Action ID="GoBack">
      <input_port name="pace">times the walking speed; a number, or low;high</input_port>
    </Action>
    <Action ID="Join"/>
    <Action ID="TakePost"/>
    <Action ID="Enter">
      <input_port name="pace">times the walking speed; a number, or low;high</input_port>
      <input_port name="skirt">m to keep from weapons; a number, or low;high</input_port>
    </Action>
    <Action ID="Follow">
      <input_port name="pace">times the walking speed; a number, or low;high</input_port>
      <input_port name="skirt">m to keep from weapons; a number, or low;high</input_port>
    </Action>
    <Action ID="Wander">
      <input_port name="pace">times the walking speed; a number, or low;high</input_port>
      <input_port name="skirt">m to keep from weapons; a number, or low;high</input_port>
    </Action>
    <Action ID="Cruise">
      <input_port name="pace">times the walking speed; a number, or low;high</input_port>
    </Action>
    <Action ID="GoTo">
      <input_port name="target">a target such as goal or officer, or x;y</input_port>
      <input_port name="distance">m; a number, or low;high</input_port>
      <input_port name="pace">times the walking speed; a number, or low;high</input_port>
      <input_port name="skirt">m to keep from weapons; a number, or low;high</input_port>
      <input_port name="face">a target to turn to</input_port>
      <input_port name="together">true keeps company with the group</input_port>
    </Action>
    <Action ID="Avoid">
      <input_port name="target">a target such as goal or officer, or x;y</input_port>
      <input_port name="distance">m; a number, or low;high</input_port>
      <input_port name="pace">times the walking speed; a number, or low;high</input_port>
      <input_port name="skirt">m to keep from weapons; a number, or low;high</input_port>
      <input_port name="shun">targets not to run towards, as officer:4;stranger:0.1</input_port>
    </Action>
    <Action ID="Waypoints">
      <input_port name="pace">times the walking speed; a number, or low;high</input_port>
      <input_port name="skirt">m to keep from weapons; a number, or low;high</input_port>
      <input_port name="together">true keeps company with the group</input_port>
    </Action>
    <Action ID="Roam">
      <input_port name="distance">m; a number, or low;high</input_port>
      <input_port name="pace">times the walking speed; a number, or low;high</input_port>
      <input_port name="skirt">m to keep from weapons; a number, or low;high</input_port>
      <input_port name="together">true keeps company with the group</input_port>
    </Action>
    <Action ID="Hide">
      <input_port name="target">whom to hide from</input_port>
      <input_port name="within">m to look for cover; a number, or low;high</input_port>
      <input_port name="seconds">a number, or low;high</input_port>
      <input_port name="pace">times the walking speed; a number, or low;high</input_port>
    </Action>
    <Action ID="Mill">
      <input_port name="distance">m; a number, or low;high</input_port>
      <input_port name="seconds">a number, or low;high</input_port>
      <input_port name="pace">times the walking speed; a number, or low;high</input_port>
      <input_port name="skirt">m to keep from weapons; a number, or low;high</input_port>
      <input_port name="face">a target to turn to</input_port>
    </Action>
    <Action ID="Stand">
      <input_port name="face">a target to turn to</input_port>
    </Action>
    <Action ID="Wait">
      <input_port name="seconds">a number, or low;high</input_port>
    </Action>
    <Action ID="Shout"/>
    <Action ID="Throw">
      <input_port name="target">a target such as goal or officer, or x;y</input_port>
      <input_port name="object">stone or petrol_bomb</input_port>
      <input_port name="within">m; a number, or low;high</input_port>
    </Action>
    <Action ID="WindUp">
      <input_port name="target">a target such as goal or officer, or x;y</input_port>
      <input_port name="seconds">a number, or low;high</input_port>
    </Action>
    <Action ID="Strike">
      <input_port name="target">a target such as goal or officer, or x;y</input_port>
      <input_port name="within">m; a number, or low;high</input_port>
    </Action>
    <Action ID="Restrain">
      <input_port name="target">a target such as goal or officer, or x;y</input_port>
      <input_port name="within">m; a number, or low;high</input_port>
    </Action>
    <Action ID="Damage"/>
    <Action ID="Settle"/>
    <Action ID="Rally">
      <input_port name="for">chant, sit_down or surge</input_port>
      <input_port name="seconds">a number, or low;high</input_port>
    </Action>
    <Action ID="Chant"/>
    <Action ID="Use">
      <input_port name="place">a kind of place, such as bench; by default any</input_port>
      <input_port name="within">m; a number, or low;high</input_port>
      <input_port name="seconds">a number, or low;high</input_port>
      <input_port name="pace">times the walking speed; a number, or low;high</input_port>
      <input_port name="skirt">m to keep from weapons; a number, or low;high</input_port>
    </Action>
    <Action ID="Sit"/>
    <Action ID="Order">
      <input_port name="to">move, avoid or attack</input_port>
      <input_port name="target">a target such as goal or officer, or x;y</input_port>
    </Action>
    <Action ID="AppointLeader"/>
    <Action ID="Host">
      <input_port name="action">the name that the host hears</input_port>
      <input_port name="target">a target such as goal or officer, or x;y</input_port>
    </Action>
    <Decorator ID="Chance">
      <input_port name="probability">0 to 1, at each thought</input_port>
    </Decorator>
    <Decorator ID="Cooldown">
      <input_port name="seconds">a number, or low;high</input_port>
      <input_port name="timer">cooldowns with the same timer share it</input_port>
    </Decorator>
    <Decorator ID="Label">
      <input_port name="activity">a word to pick an animation by</input_port>
      <input_port name="rank">0 to 255; a lower urgency takes over</input_port>
    </Decorator>
  </TreeNodesModel>
</root>
