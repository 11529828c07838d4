// One 16:9 slide for each step. saving.py writes data.json and the pictures beside this file.
#let data = json("data.json")
#set page(width: 960pt, height: 540pt, margin: 22pt, fill: white)
#set text(font: "DejaVu Sans", size: 12pt, fill: rgb("#1A1A1A"))
#let quiet(words) = text(size: 10pt, fill: rgb("#555555"), words)
#let chip(words) = box(stroke: 0.5pt + gray, radius: 2pt, inset: 3pt, words)

#let listing(lines) = {
  set text(font: "DejaVu Sans Mono", size: 9.5pt)
  set par(hanging-indent: 5em)
  stack(..lines.map(((line, running)) => block(
    width: 100%,
    inset: (x: 4pt, y: 2.6pt),
    fill: rgb(if running { "#FFE98A" } else { "#F5F5F5" }),
    stroke: if running { (left: 3pt + rgb("#B35400")) },
    par(h(0.6em * (line.len() - line.trim(at: start).len())) + line.trim() + sym.zws),
  )))
}

#for (index, frame) in data.frames.enumerate() {
  if index > 0 { pagebreak() }
  let picture = image(str(index) + ".svg", width: 100%, height: 100%, fit: "contain")
  grid(
    columns: (1fr, if data.frames.any(other => other.source.len() > 0) { 330pt } else { 0pt }),
    rows: (48pt, 1fr, 42pt, 26pt),
    column-gutter: 12pt,
    grid.cell(colspan: 2, text(size: 19pt, frame.sentence)),
    picture,
    listing(frame.source),
    grid.cell(colspan: 2, inset: (top: 4pt), strong(data.panel) + h(8pt) + frame.panel.map(chip).join(" ")),
    grid.cell(colspan: 2, align: bottom, quiet[
      #data.notes \ #data.key #h(1fr) #frame.counters #h(2em) #(index + 1) / #data.frames.len()
    ]),
  )
}
