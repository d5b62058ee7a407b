#include "editor/tuning/tuning_model.h"

#include "core/tuning/value_text.h"
#include "editor/display/element_display.h"
#include "editor/theme/icons.h"
#include "editor/theme/theme.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/word_search.h"

#include <QFileInfo>

#include <algorithm>

namespace statewick {
namespace {

QString shownValue(const Json& value) {
    constexpr qsizetype longest = 300;
    if (!value.isArray()) {
        return value.isNull() ? TuningModel::tr("nobody") : toQString(valueToText(value)).left(longest);
    }
    QString text;
    for (const Json& item : value.items()) {
        text += (&item == value.items().data() ? "" : ", ") + shownValue(item);
        if (text.size() > longest) {
            return '[' + text + "…";
        }
    }
    return '[' + text + ']';
}

} // namespace

void TuningModel::setTable(TuningTable table) {
    m_table = std::move(table);
    listRows();
}

void TuningModel::setFilter(QStringList words) {
    m_filter = std::move(words);
    listRows();
}

void TuningModel::listRows() {
    m_shown.clear();
    for (int row = 0; std::cmp_less(row, m_table.rows().size()); ++row) {
        if (m_filter.isEmpty() || hasAllWords(rowTitle(row), m_filter)) {
            m_shown.push_back(row);
        }
    }
    setSize(static_cast<int>(m_shown.size()), m_table.columnCount());
    emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
    if (rowCount() > 0) {
        emit headerDataChanged(Qt::Vertical, 0, rowCount() - 1);
    }
}

QModelIndex TuningModel::indexOf(TuningCell cell) const {
    const auto found = std::ranges::lower_bound(m_shown, cell.row);
    return found != m_shown.end() && *found == cell.row
               ? index(static_cast<int>(found - m_shown.begin()), cell.column)
               : QModelIndex();
}

QString TuningModel::rowTitle(int row) const {
    const TuningRow& shown = m_table.rows()[row];
    const QString name = toQString(shown.name);
    return shown.file.empty() ? name : tr("%1 (%2)").arg(name, QFileInfo(toQString(shown.file)).baseName());
}

QString TuningModel::textAt(TuningCell cell) const {
    const bool hasValue = m_table.rows()[cell.row].kind || m_table.overrideAt(cell);
    const QString text = hasValue ? shownValue(m_table.valueAt(cell)) : QString();
    return hasValue && text.isEmpty() ? tr("(empty)") : text;
}

QString TuningModel::toolTipAt(TuningCell cell) const {
    const TuningRow& row = m_table.rows()[cell.row];
    QStringList lines{textAt(cell)};
    if (const std::optional<Error> mistake = m_table.mistakeAt(cell)) {
        lines.append(toQString(mistake->message));
    } else if (m_table.overrideAt(cell)) {
        lines.append(tr("The chart has %1.").arg(textAt({cell.row, 0})));
    } else if (cell.column > 0 && row.kind) {
        lines.append(tr("It follows the chart."));
    }
    if (row.isSetByCopies) {
        lines.append(tr("A state that gives its copy of the chart another value keeps that."));
    }
    return plainToolTip(lines.join('\n').trimmed());
}

QVariant TuningModel::data(const QModelIndex& index, int role) const {
    // A view may ask while the model is shrinking.
    if (std::cmp_greater_equal(index.row(), m_shown.size()) || index.column() >= m_table.columnCount() ||
        !index.isValid()) {
        return {};
    }
    const TuningCell cell = cellAt(index);
    const bool isOwn = m_table.overrideAt(cell) != nullptr;
    switch (role) {
    case Qt::DisplayRole:
        return textAt(cell);
    case Qt::ToolTipRole:
        return toolTipAt(cell);
    case Qt::AccessibleDescriptionRole:
        return cell.column == 0 || isOwn ? QString() : tr("It follows the chart.");
    case Qt::ForegroundRole:
        if (m_table.mistakeAt(cell)) {
            return theme().error;
        }
        return isOwn || (cell.column == 0 && m_table.rows()[cell.row].index >= 0) ? theme().text
                                                                                  : theme().mutedText;
    case Qt::BackgroundRole:
        return isOwn ? QVariant(blended(theme().panel, theme().success, 0.14)) : QVariant();
    case Qt::FontRole: {
        QFont font;
        font.setWeight(isOwn ? QFont::DemiBold : QFont::Normal);
        return font;
    }
    default:
        return {};
    }
}

QVariant TuningModel::rowHeaderData(int row, int role) const {
    const TuningRow& shown = m_table.rows()[row];
    if (role == Qt::DisplayRole) {
        return rowTitle(row);
    }
    if (role == Qt::DecorationRole) {
        return shown.kind ? icon(wordsFor(*shown.kind).iconName, theme().mutedText)
                          : icon("error", theme().error);
    }
    if (role != Qt::ToolTipRole || !shown.kind) {
        return {};
    }
    const ValueRules& rules = shown.rules;
    const QString type =
        toQString(rules.enumName.empty() ? std::string(wordFor(rules.type)) : rules.enumName);
    QStringList lines{
        tr("%1: %2").arg(toQString(shown.name), rules.isList ? tr("a list of %1").arg(type) : type),
        shown.kind == DeclarationKind::Constant ? tr("A constant.") : tr("A variable's first value.")};
    if (!shown.file.empty()) {
        lines.append(tr("From %1.").arg(QFileInfo(toQString(shown.file)).fileName()));
    }
    lines.append(toQString(shown.note));
    return plainToolTip(lines.join('\n').trimmed());
}

QVariant TuningModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Vertical) {
        return section >= 0 && std::cmp_less(section, m_shown.size()) ? rowHeaderData(m_shown[section], role)
                                                                      : QVariant();
    }
    if (section < 0 || section >= m_table.columnCount()) {
        return {};
    }
    if (role == Qt::DisplayRole) {
        return toQString(m_table.titleOf(section));
    }
    if (role == Qt::DecorationRole) {
        return icon(section == 0 ? "chart" : "variant", theme().mutedText);
    }
    if (role == Qt::ToolTipRole) {
        const QString about = section == 0 ? tr("The chart's own values, which variants follow.")
                                           : toQString((*m_table.chart().variants)[section - 1].note);
        return plainToolTip((toQString(m_table.titleOf(section)) + '\n' + about).trimmed());
    }
    return {};
}

} // namespace statewick
