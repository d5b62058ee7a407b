#include "editor/debugger/log_model.h"

#include "editor/document/qt_strings.h"
#include "editor/theme/icons.h"
#include "editor/theme/theme.h"

namespace statewick {

void LogModel::append(std::vector<LogRow> rows) {
    if (rows.empty()) {
        return;
    }
    const int added = static_cast<int>(std::min<std::size_t>(rows.size(), mostRows));
    if (rowCount() + added > mostRows) {
        // A tenth goes at once, because a view's cost is per removal and not per row.
        const int dropped = std::min(rowCount(), rowCount() + added - mostRows + mostRows / 10);
        beginRemoveRows({}, 0, dropped - 1);
        m_rows.erase(m_rows.begin(), m_rows.begin() + dropped);
        m_firstNumber += static_cast<quintptr>(dropped);
        endRemoveRows();
    }
    beginInsertRows({}, rowCount(), rowCount() + added - 1);
    std::move(rows.end() - added, rows.end(), std::back_inserter(m_rows));
    endInsertRows();
}

void LogModel::clear() {
    beginResetModel();
    m_rows.clear();
    endResetModel();
}

QModelIndex LogModel::index(int row, int column, const QModelIndex& parent) const {
    if (!hasIndex(row, column, parent)) {
        return {};
    }
    return createIndex(row, column,
                       parent.isValid() ? m_firstNumber + static_cast<quintptr>(parent.row()) : 0);
}

QModelIndex LogModel::parent(const QModelIndex& child) const {
    return child.internalId() == 0 ? QModelIndex()
                                   : index(static_cast<int>(child.internalId() - m_firstNumber), 0);
}

int LogModel::rowCount(const QModelIndex& parent) const {
    if (!parent.isValid()) {
        return static_cast<int>(m_rows.size());
    }
    return parent.internalId() == 0 && parent.column() == 0
               ? static_cast<int>(m_rows[parent.row()].details.size())
               : 0;
}

int LogModel::columnCount(const QModelIndex& /*parent*/) const {
    return ColumnCount;
}

QString LogModel::textOf(const QModelIndex& index) const {
    if (index.parent().isValid()) {
        return index.column() == OutcomeColumn
                   ? toQString(m_rows[index.parent().row()].details[index.row()].text)
                   : QString();
    }
    const LogRow& shown = m_rows[index.row()];
    if (index.column() == EventColumn) {
        return shown.wasRaised ? tr("raised %1").arg(toQString(shown.event)) : toQString(shown.event);
    }
    if (index.column() == TimeColumn) {
        return toQString(formatTime(shown.time));
    }
    // What the game is asked to do, and what went wrong, should not need a click.
    constexpr int mostParts = 6;
    QStringList parts(toQString(shown.outcome));
    for (const LogRow::Detail& detail : shown.details) {
        if (detail.kind >= LogRow::Detail::Kind::Change && detail.text != shown.outcome) {
            parts.insert(detail.kind == LogRow::Detail::Kind::Fault ? 0 : parts.size(),
                         toQString(detail.text));
        }
    }
    return parts.mid(0, mostParts).join("   ·   ");
}

QVariant LogModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const bool isDetail = index.parent().isValid();
    const LogRow& shown = m_rows[isDetail ? index.parent().row() : index.row()];
    const bool isFault =
        isDetail ? shown.details[index.row()].kind == LogRow::Detail::Kind::Fault : shown.hasFault;
    switch (role) {
    case Qt::DisplayRole:
        return textOf(index);
    case Qt::ToolTipRole:
        return plainToolTip(textOf(index));
    case Qt::ForegroundRole:
        if (isFault) {
            return theme().error;
        }
        return isDetail || shown.wasIgnored || index.column() == TimeColumn ? theme().mutedText
                                                                            : theme().text;
    case Qt::DecorationRole:
        return isFault && index.column() == OutcomeColumn ? icon("error", theme().error) : QVariant();
    default:
        return {};
    }
}

QVariant LogModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const {
    const QStringList titles{tr("Time"), tr("Event"), tr("What happened")};
    return role == Qt::DisplayRole ? titles.value(section) : QVariant();
}

} // namespace statewick
