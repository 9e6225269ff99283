// One page of what to say. The words come in as JSON, so they are never read as markup.
#let job = json(bytes(sys.inputs.job))
#let colour = rgb("#0f766e")
#let grey = luma(35%)

#set document(title: job.title)
#set page(paper: job.paper, margin: (x: 18mm, y: 16mm))
#set text(12.5pt, font: "Libertinus Serif", fill: luma(10%), lang: job.language)
#set par(leading: 0.5em)

#text(34pt, weight: "bold", fill: colour, job.title)
#block(above: 5mm, text(14pt, job.subtitle))

#for section in job.sections {
  v(1fr)
  block(below: 2.5mm, text(18pt, weight: "bold", fill: colour, section.title))
  block(above: 0mm, below: 3mm, text(style: "italic", section.note))
  table(
    columns: (62mm, 1fr),
    inset: (x: 2.5mm, y: 2.3mm),
    align: horizon,
    stroke: (x: none, y: 0.4pt + luma(75%)),
    fill: (x, _) => if x == 0 { colour.lighten(92%) },
    ..section.rows.map(((said, effect)) => (strong(quote(said)), effect)).flatten(),
  )
}

#v(1fr)
#align(center, text(fill: grey, style: "italic", job.footer))
