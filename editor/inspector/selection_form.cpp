#include "editor/inspector/common_fields.h"

#include "core/chart/code_places.h"
#include "core/chart/label.h"
#include "editor/display/element_display.h"

#include <algorithm>

namespace statewick {
namespace {

/// Shown only where all have the same text, so that typing writes over nothing unseen.
void addSharedText(ChartForm& form, const std::vector<Element>& selection, const QString& label,
                   const char* key, const std::function<std::string(const Element&)>& read,
                   const std::function<Result<Chart>(const std::string&)>& write) {
    const auto isAlike = [selection, read] {
        const std::string first = read(selection.front());
        return std::ranges::all_of(selection, [&](const Element& other) { return read(other) == first; });
    };
    form.addText({label, key, {}, isAlike},
                 codeKindOf(key) == CodeKind::Block ? Form::Text::Block : Form::Text::Expression,
                 {[first = selection.front(), read] { return read(first); }, write});
}

void addSharedCode(ChartForm& form, const std::vector<Element>& selection, const QString& label,
                   const char* key) {
    const ChartDocument& document = form.document();
    const auto read = [&document, key](const Element& element) {
        return codeAt(document.index(), {element, key}).value_or("");
    };
    const auto write = [&document, selection, key](const std::string& code) {
        std::vector<std::pair<Place, std::string>> changes;
        changes.reserve(selection.size());
        for (const Element& element : selection) {
            changes.emplace_back(Place{element, key}, code);
        }
        return withCodeAt(document.index(), changes);
    };
    addSharedText(form, selection, label, key, read, write);
}

void addSharedEvents(ChartForm& form, const std::vector<Element>& selection) {
    const ChartDocument& document = form.document();
    const auto read = [&document](const Element& element) {
        const Transition* transition = document.index().findTransition(element.id);
        return transition ? eventListText(transition->on) : std::string();
    };
    const auto write = [&document, selection](const std::string& text) {
        Chart chart = document.chart();
        for (const Element& element : selection) {
            if (const int position = document.index().positionOf(element.id); position >= 0) {
                chart.transitions.edit()[position].edit().on = parseEventList(text);
            }
        }
        return chart;
    };
    addSharedText(form, selection, Form::tr("On event"), "on", read, write);
}

QString selectionSummary(const ChartIndex& index, const std::vector<Element>& selection) {
    constexpr std::size_t mostNamed = 8;
    QStringList titles;
    for (std::size_t position = 0; position < std::min(selection.size(), mostNamed); ++position) {
        titles.append(elementTitle(index, selection[position]));
    }
    if (selection.size() > mostNamed) {
        titles.append(Form::tr("and %1 more").arg(selection.size() - mostNamed));
    }
    return titles.join(" · ");
}

} // namespace

void fillSelectionForm(ChartForm& form, const std::vector<Element>& selection) {
    const auto areAll = [&selection](Element::Kind kind) {
        return std::ranges::count(selection, kind, &Element::kind) == std::ssize(selection);
    };
    std::vector<Id> ids;
    std::ranges::transform(selection, std::back_inserter(ids), &Element::id);
    form.addNote(selectionSummary(form.document().index(), selection));
    // Declarations and rules have no id, and no colour.
    if (std::ranges::count(ids, Id()) == 0) {
        addColourField(form, ids);
    }
    if (areAll(Element::Kind::State)) {
        form.addHeading(Form::tr("What they have in common"));
        addSharedCode(form, selection, Form::tr("On entry"), "entry");
        addSharedCode(form, selection, Form::tr("On exit"), "exit");
        addSharedCode(form, selection, Form::tr("On every tick"), "tick");
        addSharedCode(form, selection, Form::tr("May be left only if"), "leaveIf");
        form.addNote(Form::tr(
            "Drag from the handle of one selected state to make a transition that leaves them all."));
    } else if (areAll(Element::Kind::Transition)) {
        form.addHeading(Form::tr("What they have in common"));
        addSharedEvents(form, selection);
        addSharedCode(form, selection, Form::tr("Only if"), "if");
        addSharedCode(form, selection, Form::tr("Do"), "do");
    }
}

} // namespace statewick
