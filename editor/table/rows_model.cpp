#include "editor/table/rows_model.h"

#include "core/base/text.h"
#include "core/chart/label.h"
#include "editor/display/problem_display.h"
#include "editor/table/table_words.h"
#include "editor/theme/icons.h"
#include "editor/theme/theme.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/word_search.h"

#include <algorithm>

namespace statewick {
namespace {

QColor inkOfCell(const ChartIndex& index, const Transition& transition, TransitionCell cell) {
    if (cellText(index, transition, cell).empty()) {
        return theme().mutedText;
    }
    if (cell == TransitionCell::Guard) {
        return theme().guardText;
    }
    return cell == TransitionCell::Action ? theme().actionText : theme().text;
}

} // namespace

QVariant TransitionRowsModel::data(const QModelIndex& index, int role) const {
    const Transition* transition = transitionAt(index.row());
    if (!transition) {
        return {};
    }
    const bool isNumber = index.column() == numberColumn;
    switch (role) {
    case Qt::DisplayRole:
        return isNumber ? QString::number(positionAt(index.row()) + 1)
                        : shownCellText(m_document.index(), *transition, cellAt(index.column()));
    case Qt::ForegroundRole:
        return isNumber ? theme().mutedText
                        : inkOfCell(m_document.index(), *transition, cellAt(index.column()));
    case Qt::DecorationRole:
        if (const std::vector<const Mark*> marks = marksAt(*transition, index.column()); !marks.empty()) {
            return severityIcon(marks.front()->severity);
        }
        return isNumber ? icon("grip", theme().mutedText) : QVariant();
    case Qt::ToolTipRole:
        return plainToolTip(toolTipAt(*transition, index));
    case Qt::AccessibleDescriptionRole:
        return toolTipAt(*transition, index);
    default:
        return {};
    }
}

QVariant TransitionRowsModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole) {
        return {};
    }
    return section == numberColumn ? tr("Order") : cellTitle(cellAt(section));
}

std::vector<const TransitionRowsModel::Mark*> TransitionRowsModel::marksAt(const Transition& transition,
                                                                           int column) const {
    std::vector<const Mark*> marks;
    if (const auto found = m_marks.find(transition.id); found != m_marks.end()) {
        for (const Mark& mark : found->second) {
            if (column == numberColumn || column == mark.column) {
                marks.push_back(&mark);
            }
        }
    }
    return marks;
}

QString TransitionRowsModel::toolTipAt(const Transition& transition, const QModelIndex& index) const {
    QStringList paragraphs{index.column() == numberColumn
                               ? tr("A state tries its transitions from the top down. Drag a row to move it.")
                               : index.data().toString()};
    for (const Mark* mark : marksAt(transition, index.column())) {
        paragraphs.append(mark->message);
    }
    paragraphs.removeAll(QString());
    return paragraphs.join("\n\n");
}

void TransitionRowsModel::setFilter(const QStringList& words) {
    m_words = words;
    follow(nullptr);
}

void TransitionRowsModel::admitIfItMatches(const Transition& transition) {
    const std::string text = join({join(transition.from, " "), join(transition.except, " "),
                                   labelText(transition), join(transition.to, " "), transition.note},
                                  " ");
    if (hasAllWords(toQString(text), m_words)) {
        admit(transition.id);
    }
}

void TransitionRowsModel::follow(const ChartDiff* diff) {
    const std::vector<Shared<Transition>>& transitions = *m_document.chart().transitions;
    m_positions.clear();
    if (!diff) {
        m_admitted.clear();
    }
    if (!isFiltered()) {
        return setSize(static_cast<int>(transitions.size()), lastColumn + 1);
    }
    if (diff) {
        for (const Id& id : diff->elements) {
            if (const Transition* transition = m_document.index().findTransition(id)) {
                admitIfItMatches(*transition);
            }
        }
    } else {
        for (const Shared<Transition>& transition : transitions) {
            admitIfItMatches(*transition);
        }
    }
    for (const Id& id : m_admitted) {
        if (const int position = m_document.index().positionOf(id); position >= 0) {
            m_positions.push_back(position);
        }
    }
    std::ranges::sort(m_positions);
    setSize(static_cast<int>(m_positions.size()), lastColumn + 1);
}

void TransitionRowsModel::setProblems(const std::vector<Problem>& problems) {
    m_marks.clear();
    for (const Problem& problem : problems) {
        if (problem.isInOwnFile && problem.anchor.kind == Element::Kind::Transition) {
            const std::optional<TransitionCell> cell = cellOfKey(problem.place.key);
            m_marks[problem.anchor.id].push_back(
                {cell ? columnOf(*cell) : numberColumn, problem.severity(), toQString(problem.message)});
        }
    }
    repaintCells();
}

const Transition* TransitionRowsModel::transitionAt(int row) const {
    // While no view shows the rows they fall behind the chart.
    const std::vector<Shared<Transition>>& transitions = *m_document.chart().transitions;
    const bool exists = row >= 0 && row < rowCount() && std::cmp_less(positionAt(row), transitions.size());
    return exists ? &*transitions[positionAt(row)] : nullptr;
}

int TransitionRowsModel::positionAt(int row) const {
    if (m_positions.empty()) {
        return row;
    }
    return std::cmp_less(row, m_positions.size()) ? m_positions[row] : m_positions.back() + 1;
}

int TransitionRowsModel::rowOf(const Id& transition) const {
    const int position = m_document.index().positionOf(transition);
    if (!isFiltered()) {
        return position;
    }
    const auto found = std::ranges::lower_bound(m_positions, position);
    return found != m_positions.end() && *found == position ? static_cast<int>(found - m_positions.begin())
                                                            : -1;
}

} // namespace statewick
