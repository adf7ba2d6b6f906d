title: The Night Ferry
description: The ferryman is missing, the tide is turning, and someone is waving a lantern on the far bank.
id: 0c9a7e52-41d6-4b8b-a3f4-5e1d27c6b980
cover: cover.svg
theme: noir
language: en
variables:
  tide: {type: percent, start: 20, label: Tide}
  name: {type: text, start: stranger, hidden: true}
  oilskin: {type: yesno, start: false, inventory: true, hidden: true, label: An oilskin coat}
  crank: {type: yesno, start: false, inventory: true, hidden: true, label: The winch crank}
