#include "editor/document/clipboard.h"

#include "core/chart/chart_writer.h"
#include "core/chart/edits/fragment.h"
#include "core/chart/relocation.h"
#include "core/compile/sharing.h"
#include "core/drawing/edits/layout_edits.h"
#include "core/drawing/rect_index.h"
#include "core/files/read_file.h"
#include "core/import/tidied_import.h"
#include "core/layout/auto_layout.h"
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

StateIndex levelOfSelection(const ChartDocument& document, const Id& page) {
    for (const Element& element : document.selection()) {
        if (isStateOrNote(element)) {
            return holderOf(document.index(), element.id);
        }
    }
    // A page in an included chart stands for its includer, which refuses what is pasted.
    return std::max(
        {document.index().indexOf(page), includerOfPage(document.index(), document.path(), page), rootState});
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

/// With the declarations that it borrows from other files, so that it means the same wherever it goes.
Chart selectedFragment(const ChartDocument& document) {
    const Chart lent = declarationsLentTo({document.chart(), document.path()});
    return fragmentOf(ChartIndex(withDeclarationsOf(document.chart(), lent)), document.selectedIds());
}

void tellOfRenaming(ChartDocument& document, const std::vector<RenamedDeclaration>& renamed) {
    QStringList pairs;
    for (const RenamedDeclaration& each : renamed) {
        pairs.append(ChartDocument::tr("%1 is now %2").arg(toQString(each.from), toQString(each.to)));
    }
    if (!pairs.isEmpty()) {
        emit document.done(
            ChartDocument::tr("Some names mean something else in this chart, so in the copy %1.")
                .arg(pairs.join(", ")));
    }
}

void insertFragment(ChartDocument& document, const Chart& fragment, const QString& label, StateIndex level,
                    std::optional<Point> corner = {}) {
    const auto outcome = std::make_shared<Pasted>();
    const auto insert = [fragment, level, corner, outcome,
                         path = document.path()](const ChartIndex& index) -> Result<Chart> {
        Result<Pasted> pasted =
            withFragment(index, index.state(level).id, placedOnLevel(fragment, index, level, corner),
                         declarationsLentTo({index.chart(), path}));
        if (!pasted) {
            return pasted.error();
        }
        *outcome = std::move(*pasted);
        return outcome->chart;
    };
    if (document.edit(label, insert)) {
        std::vector<Element> selection;
        std::ranges::transform(outcome->states, std::back_inserter(selection), Element::state);
        std::ranges::transform(outcome->notes, std::back_inserter(selection), Element::note);
        document.select(std::move(selection));
        tellOfRenaming(document, outcome->renamed);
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

void pasteForeign(ChartDocument& document, const std::string& text, StateIndex level,
                  std::optional<Point> corner) {
    const bool isFresh =
        document.path().empty() && document.undoStack().count() == 0 && document.chart().transitions->empty();
    if (!isFresh) {
        if (const Result<ImportedChart> imported = importChart(text);
            imported && losesNothingAsAFragment(*imported)) {
            // A wildcard would reach the states that the chart has already.
            const Chart fragment = tidiedImport(*imported, {.makesWildcards = false}).chart;
            return insertFragment(document, fragment, ChartDocument::tr("Paste"), level, corner);
        }
    }
    emit document.importWanted(toQString(text));
}

void pasteInto(ChartDocument& document, StateIndex level, std::optional<Point> corner) {
    const QByteArray bytes = QGuiApplication::clipboard()->text().toUtf8();
    Result<std::string> text = decodeText(bytes.toStdString());
    if (text && foreignFormatOf(*text)) {
        return pasteForeign(document, *text, level, corner);
    }
    const Result<ChartFile> file = text ? readChart(std::move(*text)) : text.error();
    if (!file || (file->chart.root->children.empty() && file->chart.layout.noteIds().empty())) {
        emit document.refused(ChartDocument::tr("There are no states on the clipboard; copy some first."));
    } else {
        Chart fragment = file->chart;
        fragment.root = withIncludesMoved(fragment.root, [&document](const std::string& path) {
            const bool isRelative = document.path().empty() || toPath(path).is_relative();
            return isRelative ? path : pathSeenFrom(document.path(), path);
        });
        insertFragment(document, fragment, ChartDocument::tr("Paste"), level, corner);
    }
}

} // namespace

bool canCopySelection(const ChartDocument& document) {
    return std::ranges::any_of(document.selection(), isStateOrNote);
}

void copySelection(const ChartDocument& document) {
    Chart fragment = selectedFragment(document);
    // In another folder, the same relative path may lead to another chart.
    fragment.root = withIncludesMoved(fragment.root, [&document](const std::string& path) {
        return document.path().empty() ? path : canonicalPath(pathBeside(document.path(), path));
    });
    QGuiApplication::clipboard()->setText(toQString(writeChart(fragment)));
}

void cutSelection(ChartDocument& document) {
    copySelection(document);
    document.edit(ChartDocument::tr("Cut"), removalOf(document.selectedIds()));
}

void pasteClipboard(ChartDocument& document, const Id& page) {
    pasteInto(document, levelOfSelection(document, page), std::nullopt);
}

void pasteClipboardAt(ChartDocument& document, const Id& parent, Point corner) {
    pasteInto(document, document.index().indexOf(parent), corner);
}

void duplicateSelection(ChartDocument& document) {
    insertFragment(document, selectedFragment(document), ChartDocument::tr("Duplicate"),
                   levelOfSelection(document, {}));
}

} // namespace statewick
