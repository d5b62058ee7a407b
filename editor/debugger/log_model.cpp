#include "editor/debugger/log_model.h"

#include "core/world/world_functions.h"
#include "editor/theme/icons.h"
#include "editor/theme/theme.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/word_search.h"

#include <QPixmap>

namespace statewick {
namespace {

using LogDetailKind = LogRow::Detail::Kind;

constexpr const char* headlineSeparator = "   ·   ";

QString headlineOf(const LogRow& row) {
    constexpr int mostParts = 6;
    QStringList parts(toQString(row.outcome));
    for (const LogRow::Detail& detail : row.details) {
        if (detail.isHeadline() && detail.text != row.outcome) {
            parts.insert(detail.kind == LogDetailKind::Fault ? 0 : parts.size(), toQString(detail.text));
        }
    }
    return parts.mid(0, mostParts).join(headlineSeparator);
}

QString searchedTextOf(const Journal::Entry& entry) {
    std::string text = entry.row.event + '\n' + entry.row.outcome + '\n' + std::string(entry.agent.text());
    for (const LogRow::Detail& detail : entry.row.details) {
        text.append(1, '\n').append(detail.text);
    }
    return toQString(text);
}

bool hasMoreToShow(const LogRow& row) {
    return row.details.size() > 1 || (row.details.size() == 1 && row.details.front().text != row.outcome);
}

QIcon blankLogIcon() {
    QPixmap nothing(16, 16);
    nothing.fill(Qt::transparent);
    return nothing;
}

} // namespace

LogModel::LogModel(const RunControl& simulator, QObject* parent)
    : QAbstractTableModel(parent), m_simulator(simulator), m_closedIcon(icon("controls/right")),
      m_openIcon(icon("controls/down")), m_blankIcon(blankLogIcon()),
      m_faultIcon(icon("error", theme().error)) {
    connect(&simulator, &RunControl::started, this, &LogModel::reload);
    connect(&simulator, &RunControl::stopped, this, &LogModel::reload);
    connect(&simulator, &RunControl::changed, this, &LogModel::sync);
}

void LogModel::setFilter(Filter filter, const QStringList& words) {
    m_filter = filter;
    m_words = words;
    reload();
    emit synced();
}

void LogModel::setAgent(const std::string& agent) {
    if (std::exchange(m_agent, agent) != agent) {
        setFilter(m_filter, m_words);
    }
}

void LogModel::unfold() {
    m_isUnfolded = true;
    reload();
}

bool LogModel::passes(const Journal::Entry& entry) const {
    if (!m_agent.empty() && entry.agent.text() != m_agent &&
        !(entry.sender && entry.sender->text() == m_agent)) {
        return false;
    }
    const LogRow& row = entry.row;
    const bool isOfKind = m_filter == Filter::All || (m_filter == Filter::Ignored && row.wasIgnored) ||
                          (m_filter == Filter::Accepted && !row.wasIgnored && !row.transitions.empty()) ||
                          (m_filter == Filter::Faults && row.hasFault) ||
                          (m_filter == Filter::Messages && entry.sender) ||
                          (m_filter == Filter::Calls &&
                           std::ranges::count(row.details, LogDetailKind::Call, &LogRow::Detail::kind) > 0);
    return isOfKind && (m_words.isEmpty() || hasAllWords(searchedTextOf(entry), m_words));
}

std::vector<LogModel::Line> LogModel::takeNewLines() {
    const Journal& journal = m_simulator.session().journal();
    const std::deque<Journal::Entry>& entries = journal.entries();
    const std::uint64_t seenBefore = m_lastSeen;
    std::vector<Line> lines;
    for (auto entry = std::ranges::upper_bound(entries, m_lastSeen, {}, &Journal::Entry::serial);
         entry != entries.end(); ++entry) {
        m_lastSeen = entry->serial;
        const Journal::Fold* fold = isFolding() ? journal.fold(entry->repeat.fold) : nullptr;
        if ((!fold || (fold->first == entry->serial && entry->repeat.fold > seenBefore)) && passes(*entry)) {
            lines.push_back({fold ? entry->repeat.fold : entry->serial, -1, fold != nullptr});
        }
    }
    // Folds that have lost their first rows may be met in another order.
    std::ranges::sort(lines, {}, &Line::serial);
    m_timesThinned = journal.timesThinned();
    return lines;
}

void LogModel::reload() {
    beginResetModel();
    m_lastSeen = 0;
    const std::vector<Line> lines = m_simulator.isOn() ? takeNewLines() : std::vector<Line>();
    m_lines.assign(lines.begin(), lines.end());
    endResetModel();
}

void LogModel::removeLines(int first, int end) {
    if (first < end) {
        beginRemoveRows({}, first, end - 1);
        m_lines.erase(m_lines.begin() + first, m_lines.begin() + end);
        endRemoveRows();
    }
}

void LogModel::sync() {
    const Journal& journal = m_simulator.session().journal();
    if (!isFolding() && m_timesThinned != journal.timesThinned()) {
        return setFilter(m_filter, m_words);
    }
    // The journal forgets its oldest rows as it fills, and its newest when the run branches. A fold lasts as
    // long as any of its rows.
    const std::uint64_t oldest = journal.entries().empty() ? 0 : journal.entries().front().serial;
    for (int first = 0; first < rowCount() && m_lines[first].serial < oldest; ++first) {
        int end = first;
        while (end < rowCount() && !entryAt(end)) {
            ++end;
        }
        removeLines(first, end);
    }
    int kept = rowCount();
    while (kept > 0 && !entryAt(kept - 1)) {
        --kept;
    }
    removeLines(kept, rowCount());
    if (const std::vector<Line> lines = takeNewLines(); !lines.empty()) {
        beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(lines.size()) - 1);
        m_lines.insert(m_lines.end(), lines.begin(), lines.end());
        endInsertRows();
    }
    emit synced();
}

bool LogModel::isOpen(int line) const {
    return m_lines[line].detail >= 0 || (line + 1 < rowCount() && m_lines[line + 1].detail >= 0);
}

void LogModel::setOpen(int line, bool opens) {
    const Journal::Entry* entry = entryAt(line);
    if (!entry || !hasMoreToShow(entry->row) || isOpen(line) == opens) {
        return;
    }
    const int first = line - m_lines[line].detail;
    const auto count = static_cast<int>(entry->row.details.size());
    if (!opens) {
        return removeLines(first, first + count);
    }
    beginInsertRows({}, first, first + count - 1);
    m_lines.insert(m_lines.begin() + first, count, Line(m_lines[line]));
    for (int detail = 0; detail < count; ++detail) {
        m_lines[first + detail].detail = detail;
    }
    endInsertRows();
}

const Journal::Fold* LogModel::foldAt(int line) const {
    return m_lines[line].isFold ? m_simulator.session().journal().fold(m_lines[line].serial) : nullptr;
}

std::int64_t LogModel::countOf(const Journal::Fold& fold) const {
    const Journal& journal = m_simulator.session().journal();
    return journal.find(fold.last)->repeat.number - journal.find(fold.first)->repeat.number + 1;
}

FoldedRow LogModel::summaryOf(const Journal::Fold& fold) const {
    const Journal& journal = m_simulator.session().journal();
    return foldRows(journal.find(fold.first)->row, journal.find(fold.last)->row, countOf(fold));
}

const Journal::Entry* LogModel::entryAt(int line) const {
    if (!m_simulator.isOn() || line < 0 || line >= rowCount()) {
        return nullptr;
    }
    const Session& session = m_simulator.session();
    const Journal::Fold* fold = foldAt(line);
    if (!fold) {
        return session.journal().find(m_lines[line].serial);
    }
    const Journal::Entry* paused = session.pausedEntry();
    const Journal::Entry* current = paused ? paused : session.currentEntry();
    const bool isWithin = current && current->repeat.fold == m_lines[line].serial && !session.isInAGap();
    return isWithin ? current : session.journal().find(fold->last);
}

const LogRow::Detail* LogModel::detailAt(int line) const {
    const Journal::Entry* entry = entryAt(line);
    return entry && m_lines[line].detail >= 0 ? &entry->row.details[m_lines[line].detail] : nullptr;
}

int LogModel::lineOf(const Journal::Entry* entry) const {
    if (!entry) {
        return -1;
    }
    const bool isFolded = isFolding() && entry->repeat.fold != 0;
    const Line own{isFolded ? entry->repeat.fold : entry->serial, -1, isFolded};
    return static_cast<int>(std::ranges::upper_bound(m_lines, own) - m_lines.begin()) - 1;
}

int LogModel::currentLine() const {
    return lineOf(m_simulator.isOn() ? m_simulator.session().currentEntry() : nullptr);
}

int LogModel::pausedLine() const {
    return lineOf(m_simulator.isOn() ? m_simulator.session().pausedEntry() : nullptr);
}

std::string LogModel::textOf(const std::vector<int>& lines) const {
    std::string text;
    const Journal::Entry* last = nullptr;
    for (const int line : lines) {
        if (const Journal::Entry* entry = entryAt(line); entry && std::exchange(last, entry) != entry) {
            const Journal::Fold* fold = foldAt(line);
            text += fold ? formatRow(summaryOf(*fold), entry->agent.text())
                         : formatRow(entry->row, entry->agent.text());
        }
    }
    return text;
}

int LogModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_lines.size());
}

int LogModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : 1 + (m_simulator.isOfAWorld() ? AgentColumn : OutcomeColumn);
}

QString LogModel::cellText(const QModelIndex& index, const Journal::Entry& entry) const {
    const Journal::Fold* fold = foldAt(index.row());
    if (!fold || fold->first == fold->last) {
        return cellText(index, entry, entry.row);
    }
    const bool isRow = m_lines[index.row()].detail < 0;
    if (entry.serial != fold->last) {
        const QString text = cellText(index, entry, entry.row);
        const std::int64_t before = m_simulator.session().journal().find(fold->first)->repeat.number - 1;
        return isRow && index.column() == EventColumn
                   ? tr("%1, %2 of %3")
                         .arg(text, QString::number(entry.repeat.number - before),
                              QString::number(countOf(*fold)))
                   : text;
    }
    const FoldedRow folded = summaryOf(*fold);
    QString text = cellText(index, entry, folded.row);
    if (isRow && index.column() == EventColumn) {
        return tr("%1 ×%2").arg(text, QString::number(folded.count));
    }
    if (isRow && index.column() == OutcomeColumn) {
        return tr("until %1").arg(toQString(formatTime(folded.lastTime))) + headlineSeparator + text;
    }
    return text;
}

QString LogModel::cellText(const QModelIndex& index, const Journal::Entry& entry, const LogRow& row) const {
    if (const int detail = m_lines[index.row()].detail; detail >= 0) {
        return index.column() == OutcomeColumn ? toQString(row.details[detail].text) : QString();
    }
    switch (index.column()) {
    case TimeColumn:
        return toQString(formatTime(row.time));
    case EventColumn:
        return entry.sender && !entry.sender->isNobody() && row.event != undeliveredEventName
                   ? tr("%1 from %2").arg(toQString(titleOf(row)), toQString(entry.sender->text()))
                   : toQString(titleOf(row));
    case OutcomeColumn:
        return headlineOf(row);
    default:
        return toQString(entry.agent.text());
    }
}

QString LogModel::toolTipOf(const QModelIndex& index, const Journal::Entry& entry) const {
    QString text = cellText(index, entry);
    if (const Journal::Fold* fold = foldAt(index.row());
        fold && fold->first != fold->last && index.column() == EventColumn && !text.isEmpty()) {
        text += '\n' + tr("These rows differ only in their values. Rewind to step through them, or search to "
                          "list them.");
    }
    return plainToolTip(text);
}

QColor LogModel::inkOf(const QModelIndex& index, const Journal::Entry& entry) const {
    const LogRow::Detail* detail = detailAt(index.row());
    QColor ink = detail || index.column() == TimeColumn ? theme().mutedText : theme().text;
    if (detail ? detail->kind == LogDetailKind::Fault : entry.row.hasFault) {
        ink = theme().error;
    } else if (detail ? detail->kind == LogDetailKind::Refusal || detail->kind == LogDetailKind::Loss
                      : entry.row.wasIgnored && index.column() == OutcomeColumn) {
        ink = theme().guardText;
    }
    const Journal::Fold* fold = foldAt(index.row());
    const Moment begin = fold ? m_simulator.session().journal().find(fold->first)->begin : entry.begin;
    return begin > m_simulator.session().cursor() ? blended(ink, theme().panel, 0.5) : ink;
}

QVariant LogModel::data(const QModelIndex& index, int role) const {
    const Journal::Entry* entry = entryAt(index.row());
    if (!entry) {
        return {};
    }
    const bool isRow = m_lines[index.row()].detail < 0;
    switch (role) {
    case Qt::DisplayRole:
        return cellText(index, *entry);
    case Qt::ToolTipRole:
        return toolTipOf(index, *entry);
    case Qt::ForegroundRole:
        return inkOf(index, *entry);
    case Qt::DecorationRole:
        if (isRow && index.column() == TimeColumn) {
            return !hasMoreToShow(entry->row) ? m_blankIcon : isOpen(index.row()) ? m_openIcon : m_closedIcon;
        }
        return isRow && index.column() == OutcomeColumn && entry->row.hasFault ? m_faultIcon : QVariant();
    default:
        return {};
    }
}

QVariant LogModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole) {
        return {};
    }
    return QStringList{tr("Time"), tr("Event"), tr("What happened"), tr("Agent")}.value(section);
}

} // namespace statewick
