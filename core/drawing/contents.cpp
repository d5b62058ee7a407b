#include "core/drawing/contents.h"

#include "core/base/text.h"
#include "core/chart/edits/placement_edits.h"
#include "core/chart/label.h"
#include "core/drawing/arrangement.h"
#include "core/drawing/label_placing.h"
#include "core/drawing/label_text.h"
#include "core/drawing/metrics.h"

namespace statewick::inline drawings {
namespace {

constexpr int rowInset = 4;
constexpr int blockPadding = 5;
constexpr int narrowestWrap = 40;
constexpr int linesOfSmallestCard = 5;

struct CardBlock {
    const char* keyword;
    std::string code;
    TextStyle style;
};

std::string settingsText(const State& state) {
    std::vector<std::string> settings;
    settings.reserve(state.with.size());
    for (const Setting& setting : state.with) {
        settings.push_back(join({setting.constant, onOneLine(setting.code, CodeKind::Expression)}, " = "));
    }
    return join(settings, "; ");
}

TextBlock blocksOf(const State& state, bool hidesCode, int width) {
    std::vector<CardBlock> blocks = {{"chart", state.includedChart, TextStyle::Flag},
                                     {"with", settingsText(state), TextStyle::Action},
                                     {"entry", state.entry, TextStyle::Action},
                                     {"task", onOneLine(state.task, CodeKind::Expression), TextStyle::Action},
                                     {"tick", state.tick, TextStyle::Action},
                                     {"exit", state.exit, TextStyle::Action},
                                     {"leave if", state.leaveIf, TextStyle::Guard},
                                     {"default", join(state.historyDefault, ", "), TextStyle::Flag}};
    std::erase_if(blocks, [hidesCode](const CardBlock& block) {
        return block.code.empty() || (hidesCode && block.style != TextStyle::Flag);
    });
    int indent = 0;
    for (const CardBlock& block : blocks) {
        indent = std::max(indent, textWidth(block.keyword, TextStyle::Keyword) + 6);
    }
    TextBlock text;
    for (const CardBlock& block : blocks) {
        // As a label spells it, which puts a block's lines on one.
        Transition spelled;
        spelled.action = block.code;
        const int top = text.size.height;
        text.add(layOutText({{block.keyword, TextStyle::Keyword}}, width), {0, top});
        text.add(layOutText({{labelParts(spelled).action, block.style}}, width - indent), {indent, top});
    }
    return text;
}

/// Sets the text and header of a card that has no rows yet.
void writeCard(StateShape& card, const State& state, int textWidth) {
    std::vector<TextSpan> title{{state.name, TextStyle::Name}};
    if (card.hidesCode) {
        title.push_back({"…", TextStyle::Name});
    }
    const TextBlock name = layOutText(title, textWidth);
    const int margin = (metrics::smallestCard.height - metrics::nameLine) / 2;
    const int markWidth = state.kind == StateKind::Ordinary ? 0 : metrics::kindMarkWidth;
    card.text = {};
    card.text.add(name, {metrics::cardPadding + markWidth, margin});
    card.titleHeight = std::max(name.size.height + 2 * margin, metrics::smallestCard.height);
    card.header.height = card.titleHeight;
    const int titleWidth = card.text.size.width + (state.children.empty() ? 0 : metrics::foldButtonWidth);
    if (const TextBlock blocks = blocksOf(state, card.hidesCode, textWidth); !blocks.runs.empty()) {
        card.text.add(blocks, {metrics::cardPadding, card.titleHeight + blockPadding});
        card.header.height = card.text.size.height + blockPadding;
    }
    card.header.width = std::max(std::max(card.text.size.width, titleWidth) + metrics::cardPadding,
                                 metrics::smallestCard.width);
}

bool hasCode(const State& state) {
    return !state.entry.empty() || !state.tick.empty() || !state.exit.empty() || !state.leaveIf.empty() ||
           !state.task.empty() || !state.with.empty();
}

PillShape pillOf(const EndPill& end) {
    const LabelShape label = labelOf({{end.text, TextStyle::Trigger}}, 0, metrics::labelTextWidth);
    return {end.kind, label.box, label.text};
}

void addLabel(const ChartIndex& index, int position, Drawing& drawing) {
    TransitionShape& shape = drawing.transitions[position];
    const Connection& connection = drawing.connections[position];
    const bool hasOneSource = connection.sources.size() == 1;
    const int priority = hasOneSource ? connection.priorities.front() : 0;
    const bool leavesChoice =
        hasOneSource && drawing.states[connection.sources.front()].kind == StateKind::Choice;
    const Placement* placement = index.chart().layout.find(placementIdOf(drawing, position));
    shape.words = wordsOf(index, *(*index.chart().transitions)[position], priority > 1 || leavesChoice);
    shape.wrapWidth = placesLabel(placement) && placement->width && !connection.hasCollapsedEnd
                          ? std::clamp(*placement->width, narrowestWrap, 2 * metrics::cardTextWidth)
                          : metrics::labelTextWidth;
    shape.labels = {labelOf(shape.words, priority, shape.wrapWidth)};
    for (const std::optional<EndPill>& end : {connection.lead, connection.tail}) {
        if (end) {
            shape.pills.push_back(pillOf(*end));
        }
    }
}

/// A card that many lines meet gets a longer border, so that they need not crowd.
std::vector<Size> leastSizesOf(const Drawing& drawing) {
    std::vector<int> lineCounts(drawing.states.size());
    for (const Connection& connection : drawing.connections) {
        for (const StateIndex source : connection.sources) {
            lineCounts[source] += connection.isRows() ? 0 : 1;
        }
        for (const StateIndex target : connection.targets) {
            ++lineCounts[target];
        }
    }
    std::vector<Size> sizes;
    for (const int count : lineCounts) {
        const int extra = std::clamp(count - linesOfSmallestCard, 0, 10) * 8;
        sizes.push_back({metrics::smallestCard.width + extra, metrics::smallestCard.height + extra});
    }
    return sizes;
}

} // namespace

Size sizeOfCard(const State& state) {
    StateShape card;
    writeCard(card, state, metrics::cardTextWidth);
    return card.header;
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

void Contents::fillCard(Drawing& drawing, StateIndex state, int textWidth) const {
    StateShape& card = drawing.states[state];
    const Placement* placement = m_index.chart().layout.find(card.id);
    const bool hidesCode = placement && placement->hidesCode;
    card.hidesCode = hidesCode && hasCode(m_index.state(state));
    writeCard(card, m_index.state(state), textWidth);
    const auto rows = m_rows.find(state);
    if (rows == m_rows.end()) {
        return;
    }
    for (const auto [transition, source] : rows->second) {
        const int priority = drawing.connections[transition].priorities[source];
        const std::vector<TextSpan> words =
            wordsOf(m_index, *(*m_index.chart().transitions)[transition], priority > 1);
        LabelShape& row = drawing.transitions[transition].labels[source];
        row = labelOf(hidesCode ? eventsIn(words) : words, priority,
                      textWidth - (textWidth > metrics::cardTextWidth ? metrics::priorityMarkWidth : 0));
        const bool isFirst = card.header.height == card.titleHeight;
        row.card = card.id;
        row.box = row.box.moved({rowInset, card.header.height + (isFirst ? rowInset : 0)});
        card.header = {std::max(card.header.width, row.box.right + rowInset), row.box.bottom + rowInset};
    }
}

void Contents::wrapCard(Drawing& drawing, StateIndex state, int cardWidth) const {
    const StateShape& card = drawing.states[state];
    if (card.header.height > metrics::smallestCard.height) {
        const int marks = card.titleHeight > metrics::smallestCard.height ? 2 * metrics::kindMarkWidth : 0;
        fillCard(drawing, state,
                 std::max(cardWidth - 2 * metrics::cardPadding - marks, metrics::cardTextWidth));
    }
}

Drawing Contents::measure(const Folding& folding) {
    const StateTree& tree = m_index.tree();
    Drawing drawing;
    drawing.page = folding.page();
    drawing.connections = connectionsOf(m_index);
    drawing.transitions.resize(drawing.connections.size());
    drawing.states.resize(tree.size());
    drawing.states[rootState].isContainer = true;
    for (StateIndex state = rootState + 1; state < tree.size(); ++state) {
        const State& written = m_index.state(state);
        StateShape& card = drawing.states[state];
        card.id = written.id;
        card.kind = written.kind;
        card.isContainer = !written.children.empty();
        card.isFailure = written.outcome == Outcome::Failure;
        card.isCollapsed = folding.isCollapsed(state);
        card.isRegion =
            m_index.state(tree.parent(state)).kind == StateKind::Parallel && !isHistory(card.kind);
    }
    for (StateIndex state = rootState; state < tree.size(); ++state) {
        for (const StateIndex initial : m_index.initialStates(state)) {
            drawing.states[initial].isInitial = true;
        }
    }
    for (int position = 0; position < std::ssize(drawing.transitions); ++position) {
        Connection& connection = drawing.connections[position];
        TransitionShape& shape = drawing.transitions[position];
        shape.isHidden = !folding.bringIntoSight(connection);
        shape.id = (*m_index.chart().transitions)[position]->id;
        shape.isRows = connection.isRows();
        if (!shape.isRows) {
            addLabel(m_index, position, drawing);
            continue;
        }
        shape.labels.resize(connection.sources.size());
        for (std::size_t source = 0; source < connection.sources.size(); ++source) {
            m_rows[connection.sources[source]].push_back({position, source});
        }
    }
    const std::vector<Size> leastSizes = leastSizesOf(drawing);
    for (StateIndex state = rootState + 1; state < tree.size(); ++state) {
        StateShape& card = drawing.states[state];
        fillCard(drawing, state, metrics::cardTextWidth);
        card.box.right = std::max(card.header.width, leastSizes[state].width);
        const Placement* placement = m_index.chart().layout.find(card.id);
        if (!card.isContainer && placement && placement->width) {
            wrapCard(drawing, state, clampCoordinate(*placement->width));
        }
        card.box.bottom = std::max(card.header.height, leastSizes[state].height);
    }
    for (const Id& id : m_index.chart().layout.noteIds()) {
        drawing.notes.push_back(measureNote(m_index, id, *m_index.chart().layout.find(id)));
    }
    return drawing;
}

} // namespace statewick::inline drawings
