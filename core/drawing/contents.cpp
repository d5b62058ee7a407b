#include "core/drawing/contents.h"

#include "core/base/phrase.h"
#include "core/base/text.h"
#include "core/chart/edits/placement_edits.h"
#include "core/chart/label.h"
#include "core/drawing/metrics.h"

namespace statewick::inline drawings {
namespace {

constexpr int rowInset = 4;
constexpr int blockPadding = 5;
constexpr int narrowestLabel = 36;
constexpr int linesOfSmallestCard = 5;

struct CardBlock {
    const char* keyword;
    std::string code;
    TextStyle style;
};

TextBlock blocksOf(const State& state) {
    const CardBlock blocks[] = {{"chart", state.includedChart, TextStyle::Flag},
                                {"entry", state.entry, TextStyle::Action},
                                {"tick", state.tick, TextStyle::Action},
                                {"exit", state.exit, TextStyle::Action},
                                {"leave if", state.leaveIf, TextStyle::Guard},
                                {"default", join(state.historyDefault, ", "), TextStyle::Flag}};
    int indent = 0;
    for (const CardBlock& block : blocks) {
        if (!block.code.empty()) {
            indent = std::max(indent, textWidth(block.keyword, TextStyle::Keyword) + 6);
        }
    }
    TextBlock text;
    for (const CardBlock& block : blocks) {
        if (block.code.empty()) {
            continue;
        }
        // As a label spells it, which puts a block's lines on one.
        Transition spelled;
        spelled.action = block.code;
        const int top = text.size.height;
        text.add(layOutText({{block.keyword, TextStyle::Keyword}}, metrics::cardTextWidth), {0, top});
        text.add(layOutText({{labelParts(spelled).action, block.style}}, metrics::cardTextWidth - indent),
                 {indent, top});
    }
    return text;
}

StateShape cardOf(const State& state) {
    StateShape card;
    card.id = state.id;
    card.kind = state.kind;
    card.isContainer = !state.children.empty();
    card.isFailure = state.outcome == Outcome::Failure;

    const TextBlock name = layOutText({{state.name, TextStyle::Name}}, metrics::cardTextWidth);
    const int margin = (metrics::smallestCard.height - metrics::nameLine) / 2;
    const int markWidth = state.kind == StateKind::Ordinary ? 0 : metrics::kindMarkWidth;
    card.text.add(name, {metrics::cardPadding + markWidth, margin});
    card.titleHeight = std::max(name.size.height + 2 * margin, metrics::smallestCard.height);
    card.header.height = card.titleHeight;
    const int titleWidth = card.text.size.width + (card.isContainer ? metrics::foldButtonWidth : 0);
    if (const TextBlock blocks = blocksOf(state); !blocks.runs.empty()) {
        card.text.add(blocks, {metrics::cardPadding, card.titleHeight + blockPadding});
        card.header.height = card.text.size.height + blockPadding;
    }
    card.header.width = std::max(std::max(card.text.size.width, titleWidth) + metrics::cardPadding,
                                 metrics::smallestCard.width);
    return card;
}

std::vector<TextSpan> spansOf(const Transition& transition, bool isLastResort) {
    const LabelParts parts = labelParts(transition);
    std::vector<TextSpan> spans{{parts.trigger, TextStyle::Trigger}};
    if (!parts.guard.empty()) {
        spans.push_back({'[' + parts.guard + ']', TextStyle::Guard});
    } else if (parts.trigger.empty() && transition.weight.empty()) {
        spans.push_back({isLastResort ? "else" : "always", TextStyle::Keyword});
    }
    if (!parts.action.empty()) {
        spans.push_back({"/ " + parts.action, TextStyle::Action});
    }
    const std::pair<bool, std::string> flags[] = {{!transition.weight.empty(), "weight " + transition.weight},
                                                  {transition.first, phrase("interrupt")},
                                                  {transition.push, "push"},
                                                  {transition.forget, "forget"},
                                                  {transition.force, "force"}};
    for (const auto& [isSet, word] : flags) {
        if (isSet) {
            spans.push_back({word, TextStyle::Flag});
        }
    }
    return spans;
}

LabelShape labelOf(const std::vector<TextSpan>& spans, int priority, int width) {
    LabelShape label;
    label.priority = priority;
    const auto [side, above] = metrics::labelPadding;
    const TextBlock text = layOutText(spans, width);
    const int left = priority > 0 ? side + metrics::priorityMarkWidth - 3
                                  : std::max(side, (narrowestLabel - text.size.width) / 2);
    label.text.add(text, {left, above});
    label.box = {0, 0, std::max(label.text.size.width + side, narrowestLabel),
                 std::max(label.text.size.height, metrics::smallLine + above) + above};
    return label;
}

PillShape pillOf(const EndPill& end) {
    const LabelShape label = labelOf({{end.text, TextStyle::Trigger}}, 0, metrics::labelTextWidth);
    return {end.kind, label.box, label.text};
}

void addRows(const Transition& transition, const Connection& connection, Drawing& drawing) {
    for (std::size_t source = 0; source < connection.sources.size(); ++source) {
        StateShape& card = drawing.states[connection.sources[source]];
        const int priority = connection.priorities[source];
        LabelShape row = labelOf(spansOf(transition, priority > 1), priority, metrics::cardTextWidth);
        const bool isFirst = card.header.height == card.titleHeight;
        row.card = card.id;
        row.box = row.box.moved({rowInset, card.header.height + (isFirst ? rowInset : 0)});
        card.header = {std::max(card.header.width, row.box.right + rowInset), row.box.bottom + rowInset};
        drawing.transitions.back().labels.push_back(std::move(row));
    }
}

void addLabel(const Transition& transition, const Connection& connection, Drawing& drawing) {
    TransitionShape& shape = drawing.transitions.back();
    const bool hasOneSource = connection.sources.size() == 1;
    const int priority = hasOneSource ? connection.priorities.front() : 0;
    const bool leavesChoice =
        hasOneSource && drawing.states[connection.sources.front()].kind == StateKind::Choice;
    shape.labels = {
        labelOf(spansOf(transition, priority > 1 || leavesChoice), priority, metrics::labelTextWidth)};
    for (const std::optional<EndPill>& end : {connection.lead, connection.tail}) {
        if (end) {
            shape.pills.push_back(pillOf(*end));
        }
    }
}

/// A card that many lines meet gets a longer border, so that they need not crowd.
void sizeCards(Drawing& drawing) {
    std::vector<int> lineCounts(drawing.states.size());
    for (const Connection& connection : drawing.connections) {
        for (const StateIndex source : connection.sources) {
            lineCounts[source] += connection.isRows() ? 0 : 1;
        }
        for (const StateIndex target : connection.targets) {
            ++lineCounts[target];
        }
    }
    for (std::size_t state = 0; state < drawing.states.size(); ++state) {
        const int extra = std::clamp(lineCounts[state] - linesOfSmallestCard, 0, 10) * 8;
        StateShape& card = drawing.states[state];
        card.box = {0, 0, std::max(card.header.width, metrics::smallestCard.width + extra),
                    std::max(card.header.height, metrics::smallestCard.height + extra)};
    }
}

} // namespace

Size sizeOfCard(const State& state) {
    return cardOf(state).header;
}

NoteShape measureNote(const ChartIndex& index, const Id& id, const Placement& placement) {
    const int width =
        std::max(clampCoordinate(placement.width.value_or(metrics::usualNote.width)), metrics::narrowestNote);
    TextBlock text;
    text.add(layOutParagraphs(placement.noteText.value_or(""), TextStyle::Keyword,
                              width - 2 * metrics::notePadding),
             {metrics::notePadding, metrics::notePadding});
    const int height = std::max({clampCoordinate(placement.height.value_or(metrics::usualNote.height)),
                                 text.size.height + metrics::notePadding, metrics::smallestCard.height});
    return {id, holderOfNote(index, id), placement.colour, Rect::at({}, {width, height}), std::move(text)};
}

Drawing measureContents(const ChartIndex& index, const Folding& folding) {
    const StateTree& tree = index.tree();
    Drawing drawing;
    drawing.page = folding.page();
    drawing.connections = connectionsOf(index);
    drawing.transitions.reserve(drawing.connections.size());
    drawing.states.reserve(tree.size());
    drawing.states.emplace_back().isContainer = true;
    for (StateIndex state = rootState + 1; state < tree.size(); ++state) {
        StateShape& card = drawing.states.emplace_back(cardOf(index.state(state)));
        card.isCollapsed = folding.isCollapsed(state);
        card.isRegion = index.state(tree.parent(state)).kind == StateKind::Parallel && !isHistory(card.kind);
    }
    for (StateIndex state = rootState; state < tree.size(); ++state) {
        for (const StateIndex initial : index.initialStates(state)) {
            drawing.states[initial].isInitial = true;
        }
    }
    for (const Shared<Transition>& transition : *index.chart().transitions) {
        Connection& connection = drawing.connections[drawing.transitions.size()];
        TransitionShape& shape = drawing.transitions.emplace_back();
        shape.isHidden = !folding.bringIntoSight(connection);
        shape.id = transition->id;
        shape.isRows = connection.isRows();
        (shape.isRows ? addRows : addLabel)(*transition, connection, drawing);
    }
    sizeCards(drawing);
    for (const Id& id : index.chart().layout.noteIds()) {
        drawing.notes.push_back(measureNote(index, id, *index.chart().layout.find(id)));
    }
    return drawing;
}

} // namespace statewick::inline drawings
