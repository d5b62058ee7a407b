#include "editor/table/matrix_model.h"

#include "core/chart/label.h"
#include "editor/table/table_words.h"
#include "editor/theme/theme.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/word_search.h"

#include <algorithm>

namespace statewick {

QString MatrixModel::legend() {
    return tr("→ goes to      [if] has a guard      ↑ from a parent      * from any state      +1 has more "
              "to try      – not handled");
}

void MatrixModel::setFilter(const QStringList& words) {
    m_words = words;
    follow();
}

bool MatrixModel::setSharedEvents(std::vector<std::string> events) {
    return std::exchange(m_sharedEvents, std::move(events)) != m_sharedEvents;
}

void MatrixModel::follow() {
    const ChartIndex& index = m_document.index();
    m_matrix.emplace(index, m_sharedEvents);
    m_root = index.chart().root;
    m_transitions = index.chart().transitions;
    m_columns = m_matrix->columns();
    QStringList eventWords;
    QStringList stateWords;
    for (const QString& word : m_words) {
        const auto isNamed = [&word](const MatrixColumn& column) {
            return hasAllWords(titleOf(column), {word});
        };
        (std::ranges::any_of(m_columns, isNamed) ? eventWords : stateWords).append(word);
    }
    std::erase_if(m_columns,
                  [&](const MatrixColumn& column) { return !hasAllWords(titleOf(column), eventWords); });
    m_states.clear();
    for (StateIndex state = 1; state < index.tree().size(); ++state) {
        if (!isHistory(index.state(state).kind) &&
            (stateWords.isEmpty() || hasAllWords(toQString(index.tree().path(state)), stateWords))) {
            m_states.push_back(state);
        }
    }
    setSize(static_cast<int>(m_states.size()), static_cast<int>(m_columns.size()));
    if (rowCount() > 0 && columnCount() > 0) {
        emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
        emit headerDataChanged(Qt::Vertical, 0, rowCount() - 1);
    }
}

bool MatrixModel::isCurrent() const {
    return m_matrix && m_root == m_document.chart().root && m_transitions == m_document.chart().transitions;
}

int MatrixModel::rowOf(StateIndex state) const {
    const auto found = std::ranges::lower_bound(m_states, state);
    return found != m_states.end() && *found == state ? static_cast<int>(found - m_states.begin()) : -1;
}

std::vector<MatrixHandler> MatrixModel::handlersAt(const QModelIndex& index) const {
    const bool exists = isCurrent() && index.isValid() && std::cmp_less(index.row(), m_states.size()) &&
                        std::cmp_less(index.column(), m_columns.size());
    return exists ? m_matrix->handlers(m_document.index(), stateAt(index.row()), columnAt(index.column()))
                  : std::vector<MatrixHandler>();
}

const Transition& MatrixModel::transitionOf(const MatrixHandler& handler) const {
    return *(*m_document.chart().transitions)[handler.position];
}

QVariant MatrixModel::data(const QModelIndex& index, int role) const {
    switch (role) {
    case Qt::DisplayRole:
        return cellSummary(handlersAt(index));
    case Qt::ForegroundRole: {
        const std::vector<MatrixHandler> handlers = handlersAt(index);
        const bool isOwn = !handlers.empty() && handlers.front().origin == MatrixHandler::Origin::Own;
        return isOwn ? theme().text : theme().mutedText;
    }
    case Qt::BackgroundRole:
        return handlersAt(index).empty() ? QVariant() : theme().containerTint;
    case Qt::ToolTipRole:
        return plainToolTip(explanation(index));
    case Qt::AccessibleTextRole:
        return explanation(index);
    default:
        return {};
    }
}

QString MatrixModel::cellSummary(const std::vector<MatrixHandler>& handlers) const {
    if (handlers.empty()) {
        return QStringLiteral("–");
    }
    const Transition& transition = transitionOf(handlers.front());
    QStringList parts;
    if (handlers.front().origin != MatrixHandler::Origin::Own) {
        parts.append(handlers.front().origin == MatrixHandler::Origin::Parent ? "↑" : "*");
    }
    if (!transition.guard.empty()) {
        parts.append(tr("[if]"));
    }
    if (!transition.to.empty() || transition.pop) {
        parts.append("→");
    }
    parts.append(shownCellText(m_document.index(), transition, TransitionCell::To));
    if (handlers.size() > 1) {
        parts.append(QString("+%1").arg(handlers.size() - 1));
    }
    return parts.join(' ');
}

QString MatrixModel::explanation(const QModelIndex& index) const {
    QStringList lines;
    for (const MatrixHandler& handler : handlersAt(index)) {
        const Transition& transition = transitionOf(handler);
        lines.append(tr("%1: %2 → %3")
                         .arg(shownCellText(m_document.index(), transition, TransitionCell::From),
                              toQString(labelText(transition)),
                              shownCellText(m_document.index(), transition, TransitionCell::To)));
    }
    if (lines.size() > 1 && columnAt(index.column()).kind != MatrixColumn::Kind::Timer) {
        lines.prepend(tr("Tried in this order:"));
    }
    return lines.isEmpty() ? tr("Not handled") : lines.join('\n');
}

QString MatrixModel::titleOf(const MatrixColumn& column) {
    if (column.kind == MatrixColumn::Kind::Event) {
        return toQString(column.event);
    }
    return column.kind == MatrixColumn::Kind::Timer ? tr("after a delay") : tr("at once");
}

QVariant MatrixModel::headerData(int section, Qt::Orientation orientation, int role) const {
    const bool isRow = orientation == Qt::Vertical;
    if (!isCurrent() || section < 0 ||
        std::cmp_greater_equal(section, isRow ? m_states.size() : m_columns.size())) {
        return {};
    }
    if (isRow) {
        return rowHeader(stateAt(section), role);
    }
    if (role == Qt::ToolTipRole) {
        return plainToolTip(titleOf(columnAt(section)));
    }
    return role == Qt::DisplayRole ? titleOf(columnAt(section)) : QVariant();
}

QVariant MatrixModel::rowHeader(StateIndex state, int role) const {
    const StateTree& tree = m_document.index().tree();
    if (role == Qt::ToolTipRole) {
        return plainToolTip(toQString(tree.path(state)));
    }
    if (role != Qt::DisplayRole) {
        return {};
    }
    // Under a filter a parent's row may be missing, so indenting would mislead.
    if (isFiltered()) {
        return toQString(tree.path(state));
    }
    QString text = toQString(tree.name(state));
    for (StateIndex around = tree.parent(state); around != rootState; around = tree.parent(around)) {
        text.prepend("    ");
    }
    return text;
}

} // namespace statewick
