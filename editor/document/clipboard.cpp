#include "editor/document/clipboard.h"

#include "core/chart/chart_writer.h"
#include "core/chart/fragment.h"
#include "core/import/importer.h"
#include "core/layout/auto_layout.h"
#include "core/layout/layout_edits.h"
#include "core/layout/rect_index.h"
#include "editor/document/included_page.h"
#include "editor/widgets/qt_strings.h"

#include <QClipboard>
#include <QGuiApplication>

#include <algorithm>

namespace statewick {
namespace {

bool isStateOrNote(const Element& element) {
    return element.kind == Element::Kind::State || element.kind == Element::Kind::Note;
}

StateIndex levelOfSelection(const Document& document, const Id& page) {
    for (const Element& element : document.selection()) {
        if (isStateOrNote(element)) {
            return holderOf(document.index(), element.id);
        }
    }
    // A page in an included chart stands for its includer, which refuses what is pasted.
    return std::max({document.index().indexOf(page), includerOfPage(document.index(), page), rootState});
}

/// Moves the fragment's top-level states and notes, together, to the nearest spot on that level where they
/// cover nothing. The search starts at `corner`, or else where they were.
Chart placedOnLevel(const Chart& loose, const ChartIndex& destination, StateIndex level,
                    std::optional<Point> corner) {
    constexpr int gap = 32;
    const ChartIndex fragment(withMissingPlaced(loose));
    const Drawing own = arrangeChart(fragment);
    const Drawing drawing = arrangeChart(destination, level);
    RectIndex taken;
    for (const StateIndex sibling : destination.tree().children(level)) {
        taken.add(drawing.states[sibling].box);
    }
    for (const TransitionShape& transition : drawing.transitions) {
        if (!transition.isHidden) {
            taken.add(transition.labelArea());
        }
    }
    for (const NoteShape& note : drawing.notes) {
        taken.add(note.box);
    }
    const Rect wanted = corner ? Rect::at(*corner, own.bounds.size()) : own.bounds;
    const Point shift = taken.nearestFree(wanted, gap).corner() - own.bounds.corner();
    Chart placed = fragment.chart();
    for (const StateIndex state : fragment.tree().children(rootState)) {
        setOrigin(placed, own.states[state].id, own.states[state].origin + shift);
    }
    for (const NoteShape& note : own.notes) {
        if (note.home == rootState) {
            setOrigin(placed, note.id, note.box.corner() + shift);
        }
    }
    return placed;
}

void insertFragment(Document& document, const Chart& fragment, const QString& label, StateIndex level,
                    std::optional<Point> corner = {}) {
    const auto selection = std::make_shared<std::vector<Element>>();
    const auto insert = [fragment, level, corner, selection](const ChartIndex& index) -> Result<Chart> {
        const Result<Pasted> pasted =
            withFragment(index, index.state(level).id, placedOnLevel(fragment, index, level, corner));
        if (!pasted) {
            return pasted.error();
        }
        std::ranges::transform(pasted->states, std::back_inserter(*selection), Element::state);
        std::ranges::transform(pasted->notes, std::back_inserter(*selection), Element::note);
        return pasted->chart;
    };
    if (document.edit(label, insert)) {
        document.select(*selection);
    }
}

/// Pasting leaves out what only a whole chart has, and has nowhere to list losses.
bool losesNothingAsAFragment(const ImportedChart& imported) {
    const auto isWildcard = [](const Shared<Transition>& transition) {
        return wildcardScope(transition->from[0]).has_value();
    };
    return imported.losses.empty() && imported.chart.root->kind == StateKind::Ordinary &&
           std::ranges::none_of(*imported.chart.transitions, isWildcard);
}

void pasteForeign(Document& document, const std::string& text, StateIndex level,
                  std::optional<Point> corner) {
    const bool isFresh =
        document.path().empty() && document.undoStack().count() == 0 && document.chart().transitions->empty();
    if (!isFresh) {
        if (const Result<ImportedChart> imported = importChart(text);
            imported && losesNothingAsAFragment(*imported)) {
            return insertFragment(document, imported->chart, Document::tr("Paste"), level, corner);
        }
    }
    emit document.importWanted(toQString(text));
}

void pasteInto(Document& document, StateIndex level, std::optional<Point> corner) {
    const QByteArray bytes = QGuiApplication::clipboard()->text().toUtf8();
    Result<std::string> text = decodeText(bytes.toStdString());
    if (text && foreignFormatOf(*text)) {
        return pasteForeign(document, *text, level, corner);
    }
    const Result<ChartFile> file = text ? readChart(std::move(*text)) : text.error();
    if (!file || (file->chart.root->children.empty() && file->chart.layout.noteIds().empty())) {
        emit document.refused(Document::tr("There are no states on the clipboard; copy some first."));
    } else {
        insertFragment(document, file->chart, Document::tr("Paste"), level, corner);
    }
}

} // namespace

bool canCopySelection(const Document& document) {
    return std::ranges::any_of(document.selection(), isStateOrNote);
}

void copySelection(const Document& document) {
    QGuiApplication::clipboard()->setText(
        toQString(writeChart(fragmentOf(document.index(), document.selectedIds()))));
}

void cutSelection(Document& document) {
    copySelection(document);
    document.edit(Document::tr("Cut"), removalOf(document.selectedIds()));
}

void pasteClipboard(Document& document, const Id& page) {
    pasteInto(document, levelOfSelection(document, page), std::nullopt);
}

void pasteClipboardAt(Document& document, const Id& parent, Point corner) {
    pasteInto(document, document.index().indexOf(parent), corner);
}

void duplicateSelection(Document& document) {
    insertFragment(document, fragmentOf(document.index(), document.selectedIds()), Document::tr("Duplicate"),
                   levelOfSelection(document, {}));
}

} // namespace statewick
