title: The Brass Wren
description: The bird has vanished from the town clock, and the one person who must not find out is coming home on the dusk train.
id: 353bc6de-ef76-4f68-b831-fefed8182f82
cover: pictures/cover.svg
language: en
theme: paper
autostart: true
variables:
  daylight: {type: percent, start: 100, label: Daylight}
  name: {type: text, start: Sprocket, hidden: true}
  tracing: {type: yesno, start: false, inventory: true, hidden: true, label: A sheet of tracing paper}
  note: {type: yesno, start: false, inventory: true, hidden: true, label: The thief’s note}
  bun: {type: yesno, start: false, inventory: true, hidden: true, label: A spiced bun}
  photo: {type: yesno, start: false, inventory: true, hidden: true, label: An old photograph}
