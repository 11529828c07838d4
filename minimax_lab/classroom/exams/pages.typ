// One page for each student: the sheet or, if `solved`, its worked key. printing.py gives the data.
#let data = json(bytes(sys.inputs.data))
#let (nodes, questions, solved) = (data.nodes, data.questions, data.solved)
#let (ink, quiet) = (rgb(data.ink), rgb(data.quiet))
#set page(paper: data.paper, margin: (x: 15mm, top: 15mm, bottom: 18mm))
#set text(font: data.fonts, size: 10pt, fill: ink)

#let width = 180mm
#let depth = data.shape.len()
#let column = width / data.shape.product()
#let leaf = calc.min(column - 0.6mm, 8mm)
#let tall = if depth > 4 { 8mm } else { 9mm }
#let wide = calc.min(column * data.shape.last() - 1mm, 17mm)
#let drop = calc.min(if solved { 66mm } else { 96mm } / depth, 32mm)
#let centre(node) = (node.x * width, node.level * drop + tall / 2 + 4mm)
#let height(node) = if node.kind == "leaf" { leaf } else { tall }
#let shows-cuts = solved and "pruned" in questions

// `body` centred on a point.
#let at((x, y), body, w: 20mm, h: 10mm) = place(
  dx: x - w / 2, dy: y - h / 2, box(width: w, height: h, align(center + horizon, body)),
)

#let outline(kind, w, h, filled, dashed) = {
  let (top, bottom) = (MAX: (0.2, 0), MIN: (0, 0.2), leaf: (0, 0)).at(kind)
  polygon(
    fill: if filled { rgb(data.fill.at(kind)) } else { white },
    stroke: (paint: rgb(data.border.at(kind)), thickness: 0.9pt, dash: if dashed { "dashed" }),
    (top * w, 0mm), (w - top * w, 0mm), (w - bottom * w, h), (bottom * w, h),
  )
}

#let edge(node, best, pruned, barred) = {
  let ((x0, y0), (x1, y1)) = (centre(nodes.at(node.parent)), centre(node))
  let (y0, y1) = (y0 + tall / 2, y1 - height(node) / 2)
  let stroke = if best { 2.2pt + ink } else {
    (paint: quiet, thickness: 0.7pt, dash: if pruned { "dashed" })
  }
  place(line(start: (x0, y0), end: (x1, y1), stroke: stroke))
  if barred {
    let (dx, dy) = ((x1 - x0).mm(), (y1 - y0).mm())
    let unit = 1.7mm / calc.sqrt(dx * dx + dy * dy)
    let (x, y) = (0.4 * x0 + 0.6 * x1, 0.4 * y0 + 0.6 * y1)
    place(line(
      start: (x - dy * unit, y + dx * unit), end: (x + dy * unit, y - dx * unit), stroke: 2pt + ink,
    ))
  }
}

// A node without its value. An inner one is left white on a sheet, to be written in.
#let frame(node, pruned) = {
  let (x, y) = centre(node)
  let (w, h) = (if node.kind == "leaf" { leaf } else { wide }, height(node))
  let filled = not pruned and (solved or node.kind == "leaf")
  place(dx: x - w / 2, dy: y - h / 2, outline(node.kind, w, h, filled, pruned))
  if node.kind == "leaf" {
    at((x, y + h / 2 + 2.6mm), text(size: calc.min(9pt, column * 0.46), node.name))
    if "pruned" in questions {
      let side = calc.min(leaf, 4.5mm)
      at((x, y + h / 2 + 7.5mm), square(size: side, stroke: 0.7pt + ink))
      if pruned { at((x, y + h / 2 + 7.5mm), text(size: 11pt, "✓")) }
    }
  } else {
    // On the side away from the edge that comes in.
    let side = if node.parent != none and nodes.at(node.parent).x < node.x - 1e-6 { 1 } else { -1 }
    at((x + side * calc.min(w / 4, 3.5mm), y - h / 2 - 2.2mm), text(size: 9pt, strong(node.name)))
  }
}

#let value(node, words) = at(centre(node), text(size: calc.min(11pt, height(node) * 0.64), words))

#let canvas(body) = box(width: width, height: depth * drop + tall + 14mm, align(top + left, body))

// Everything but the numbers. Typst lays out equal content once, so pages share this work.
#let skeleton(looks) = canvas(for (node, (best, pruned, barred)) in nodes.zip(looks) {
  if node.parent != none { edge(node, best, pruned, barred) }
  frame(node, pruned)
})

#let tree(states) = align(center, canvas({
  place(skeleton(states.map(state => (
    solved and state.best, shows-cuts and state.pruned, shows-cuts and state.barred,
  ))))
  for (node, state) in nodes.zip(states) {
    if solved or node.kind == "leaf" { value(node, state.value) }
  }
}))

#let legend = align(center, text(size: 9pt, {
  let sign(body, words) = box(baseline: 20%, body) + h(1.5mm) + words + h(6mm)
  sign(outline("MAX", 7mm, 4mm, solved, false), "MAX moves")
  sign(outline("MIN", 7mm, 4mm, solved, false), "MIN moves")
  sign(outline("leaf", 4mm, 4mm, true, false), "leaf, with MAX's score")
  if shows-cuts { sign(outline("leaf", 4mm, 4mm, false, true), "pruned") }
  if solved { sign(box(height: 4mm, align(horizon, line(length: 6mm, stroke: 2.2pt))), "best line") }
}))

#let points(amount) = str(amount) + if amount == 1 { " point" } else { " points" }
#let headings = (values: "Values.", move: "Best move.", pruned: "Pruned leaves.")
#let choices = nodes.filter(node => node.level == 1).map(node => node.name)
#let asked = (
  values: [Write in each lettered node its minimax value. Use every leaf, pruned or not.],
  move: [To which node should MAX move from A? Circle one: #h(3mm)
    #box(choices.map(strong).join(h(7mm)))],
  pruned: [Run alpha-beta from A, taking children from left to right. A node returns the best value
    that it has seen, and stops as soon as α ≥ β. Tick the box under each leaf that is *never read*.
    Wrong ticks count against right ones.],
)
#let small(lines) = {
  set text(size: 8.5pt)
  par(lines.join("\n"))
}
#let worked(student) = (
  values: {
    let columns = if data.shape.last() > 4 { 2 } else { 3 }
    let lists = student.sums.chunks(calc.ceil(student.sums.len() / columns)).map(small)
    [From the leaves up:]
    block(above: 3mm, grid(columns: (1fr,) * columns, column-gutter: 2mm, ..lists))
  },
  move: [*#student.best*, the child of A with the highest value.],
  pruned: [*#student.pruned* #block(above: 3mm, small(student.cuts))],
)

#let heading(student) = {
  grid(
    columns: (1fr, auto), column-gutter: 5mm, align: bottom,
    text(size: if data.title.clusters().len() > 40 { 10pt } else { 16pt }, strong(data.title)),
    if solved { strong[Worked key] } else [#box(width: 12mm, line(length: 100%, stroke: 0.5pt))
      \/ #points(calc.round(questions.values().sum(), digits: 2))],
  )
  let blank = if not (student.named or solved) { box(width: 1fr, line(length: 100%, stroke: 0.5pt)) }
  let long = (student.name + student.id).clusters().len() > 60
  set text(size: if long { 8pt } else { 11pt })
  grid(
    columns: (auto, 1fr, auto, auto), column-gutter: 3mm, inset: (top: 2mm),
    text(fill: quiet)[Name], [#student.name #blank], text(fill: quiet)[#h(3mm) ID],
    // A very long id may break anywhere.
    if student.id.len() > 40 { box(width: 80mm, student.id.clusters().map(box).join()) }
    else { student.id },
  )
  line(length: 100%, stroke: 0.6pt + ink)
}

#for student in json(bytes(sys.inputs.pages)) {
  let footer = text(size: 8pt, fill: quiet)[#h(1fr) #student.number / #data.students]
  page(footer: footer, {
    heading(student)
    tree(student.nodes)
    legend
    v(2mm)
    let bodies = if solved { worked(student) } else { asked }
    grid(
      columns: (5mm, 1fr, 19mm), column-gutter: 2mm, align: (left, left, right),
      row-gutter: if solved { 4mm } else { 6mm },
      ..questions.pairs().enumerate(start: 1).map(((number, (name, worth))) => (
        strong[#number.],
        [#strong(headings.at(name)) #bodies.at(name)],
        text(size: 9pt, fill: quiet, points(worth)),
      )).flatten(),
    )
    if not solved {
      v(3mm)
      block(width: 100%, height: 1fr, stroke: 0.4pt + quiet, inset: 2mm,
        text(size: 8pt, fill: quiet)[Working])
    }
  })
}
