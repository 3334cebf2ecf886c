// Papers and solutions, each perhaps with the formula sheet; or the sheet alone.

#import "blocks.typ": blocks, looks, maths, paragraph, quiet

#let data = json(bytes(sys.inputs.data))
#let handwriting = 8mm

#set document(title: data.title)
#set page("a4", margin: (x: 20mm, top: 20mm, bottom: 22mm))
// Names of variables must read as they are typed, so no letters are joined.
#set text(11pt, font: "Libertinus Serif", ligatures: false, number-width: "tabular")
#set block(spacing: 0.9em)
#show math.equation: set text(10pt)
#show math.equation.where(block: true): set align(left)
#show math.equation.where(block: true): set block(breakable: true)

#let sides(first, second, ..style) = grid(
  columns: (1fr, auto),
  column-gutter: 1.5em,
  ..style,
  first,
  second,
)
#let blank(label, width) = [#label #box(width: width, stroke: (bottom: 0.5pt))]
#let footer(words) = text(9pt, quiet, [#words #h(1fr) Page #context counter(page).display()])

#let sheet = {
  set text(9.5pt)
  set block(spacing: 0.6em)
  set par(leading: 0.55em)
  let compact = (
    Heading: it => block(
      sticky: true,
      above: 1.4em,
      width: 100%,
      inset: (bottom: 0.35em),
      stroke: (bottom: 0.6pt),
      text(1.15em, strong(it.text)),
    ),
    Paragraph: it => block(sticky: true, above: 1.1em, paragraph(it)),
    Equation: it => {
      show math.equation: set text(9pt)
      box(inset: (x: 0.7em, y: 0.15em), text(
        top-edge: "bounds",
        bottom-edge: "bounds",
        math.display(maths(it.maths)),
      ))
    },
  )
  block(text(15pt, strong[Formula sheet]), below: 1.2em)
  columns(2, gutter: 7mm, blocks(data.sheet, looks: looks + compact))
}

#let entry(it) = {
  blocks(it.lead)
  block(breakable: it.marks == "", above: 1.3em, inset: (left: 2em), {
    place(dx: -2em, strong(it.label))
    let marks = if it.marks != "" { text(0.9em, quiet, "[" + it.marks + "]") }
    block(sticky: true, sides(it.prompt, marks))
    blocks(it.body)
    if it.room > 0 {
      let answer = align(bottom + right, blank(text(0.9em)[Answer], 35mm))
      block(height: it.room * handwriting, width: 100%, above: 0pt, answer)
    }
  })
}

#let section(it) = {
  // A story and its tables stay together, and with the first question about them.
  block(sticky: true, above: 2em, {
    block(sticky: true, sides(
      text(1.15em, strong(it.heading)),
      text(quiet, it.aside),
      align: bottom,
      inset: (bottom: 0.4em),
    ) + place(line(length: 100%, stroke: 0.6pt)))
    blocks(it.stem)
  })
  for each in it.entries { entry(each) }
}

#let paper(it) = {
  set page(footer: footer(it.title + " · " + it.subtitle))
  counter(page).update(1)
  sides(text(18pt, strong(it.title)), text(13pt, it.subtitle), align: bottom)
  if it.blanks != () {
    block(above: 11mm, it.blanks.map(label => blank(label, 1fr)).join(h(1.5em)))
  }
  block(above: 1.3em, text(10pt, emph(it.rubric)))
  for each in it.sections { section(each) }
  if data.sheet != () { page(margin: (x: 15mm), sheet) }
}

#for each in data.papers {
  paper(each)
  pagebreak(weak: true, to: "odd") // the next version starts a new sheet, even if printed two-sided
}
#if data.papers == () { page(margin: (x: 15mm), footer: footer("byhand"), sheet) }
