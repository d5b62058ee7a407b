#include "editor/world/agent_table.h"

#include "editor/theme/theme.h"
#include "editor/widgets/one_line_delegate.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/word_search.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QScopedValueRollback>

namespace statewick {

/// The members of a census that pass a search. Their values are read only for the rows in sight.
class AgentRows : public QAbstractTableModel {
public:
    /// The second is the state in a run, and else the template.
    enum Column { NameColumn, StandingColumn, CellColumn, ValuesColumn, ColumnCount };

    AgentRows(const WorldStage& stage, QObject* parent) : QAbstractTableModel(parent), m_stage(stage) {}

    int memberAt(int row) const { return m_members[row]; }
    int rowOf(int member) const {
        const auto found = std::ranges::lower_bound(m_members, member);
        return found != m_members.end() && *found == member ? static_cast<int>(found - m_members.begin())
                                                            : -1;
    }

    void setWords(QStringList words) { m_words = std::move(words); }

    /// A reset would lose the place that the user has scrolled to, many times a second.
    void refresh() {
        std::vector<int> members;
        for (int member = 0; member < std::ssize(m_stage.census().members); ++member) {
            if (m_words.isEmpty() || hasAllWords(searchedTextOf(m_stage.census().members[member]), m_words)) {
                members.push_back(member);
            }
        }
        const int before = rowCount({});
        const auto after = static_cast<int>(members.size());
        m_members = std::move(members);
        if (after < before) {
            beginRemoveRows({}, after, before - 1);
            m_rowCount = after;
            endRemoveRows();
        } else if (after > before) {
            beginInsertRows({}, before, after - 1);
            m_rowCount = after;
            endInsertRows();
        }
        if (std::exchange(m_isOfARun, m_stage.census().isOfARun) != m_stage.census().isOfARun) {
            emit headerDataChanged(Qt::Horizontal, 0, ColumnCount - 1);
        }
    }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : m_rowCount; }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : ColumnCount; }

    QVariant data(const QModelIndex& index, int role) const override {
        if (index.row() >= std::ssize(m_members) ||
            memberAt(index.row()) >= std::ssize(m_stage.census().members)) {
            return {};
        }
        const int member = memberAt(index.row());
        switch (role) {
        case Qt::DisplayRole:
            return textOf(member, index.column());
        case Qt::ToolTipRole:
            return plainToolTip(textOf(member, index.column()));
        case Qt::ForegroundRole:
            return index.column() == CellColumn ? theme().mutedText : theme().text;
        case Qt::DecorationRole: {
            const Census::Member& shown = m_stage.census().members[member];
            return index.column() == NameColumn ? m_stage.look().iconOf(shown.kind, shown.state) : QVariant();
        }
        default:
            return {};
        }
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal || role != Qt::DisplayRole) {
            return {};
        }
        return QStringList{
            AgentTable::tr("Agent"), m_isOfARun ? AgentTable::tr("State") : AgentTable::tr("Template"),
            AgentTable::tr("Cell"), m_isOfARun ? AgentTable::tr("Variables") : AgentTable::tr("Setup")}
            .value(section);
    }

private:
    QString searchedTextOf(const Census::Member& member) const {
        const QString kind =
            member.kind < 0 ? QString() : toQString(m_stage.census().kinds[member.kind].name);
        return toQString(member.name.text()) + ' ' + kind + ' ' +
               m_stage.look().stateNameOf(member.kind, member.state);
    }

    QString textOf(int number, int column) const {
        const Census::Member& member = m_stage.census().members[number];
        const WorldFile::Agents* entry =
            m_stage.census().isOfARun ? nullptr : &m_stage.document.file().agents[member.source];
        switch (column) {
        case NameColumn:
            return toQString(member.name.text());
        case StandingColumn:
            return entry ? toQString(entry->templateName) : m_stage.statesOf(number);
        case CellColumn:
            return !member.cell || (entry && !entry->at)
                       ? AgentTable::tr("random")
                       : QString("%1, %2").arg(member.cell->x).arg(member.cell->y);
        default:
            return m_stage.valuesOf(number);
        }
    }

    const WorldStage& m_stage;
    QStringList m_words;
    std::vector<int> m_members;
    /// As the view knows it.
    int m_rowCount = 0;
    bool m_isOfARun = false;
};

AgentTable::AgentTable(WorldStage& stage, WorldCommands& commands)
    : m_stage(stage), m_commands(commands), m_rows(new AgentRows(stage, this)) {
    setAccessibleName(tr("Agents"));
    setModel(m_rows);
    setItemDelegate(new OneLineDelegate(this));
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setAutoScroll(false);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setIconSize({12, 12});
    horizontalHeader()->setStretchLastSection(true);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setSectionsClickable(false);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    setColumnWidth(AgentRows::NameColumn, 112);
    setColumnWidth(AgentRows::StandingColumn, 100);
    setColumnWidth(AgentRows::CellColumn, 70);
    connect(&stage, &WorldStage::changed, this, &AgentTable::refresh);
    connect(&stage.document, &WorldDocument::selectionChanged, this, [this] { showSelection(true); });
    connect(this, &QTableView::pressed, this, [this](const QModelIndex& index) { choose(index.row()); });
    connect(this, &QTableView::doubleClicked, &commands, &WorldCommands::openAgent);
    refresh();
}

void AgentTable::setSearch(const QString& typed) {
    m_rows->setWords(wordsOf(typed));
    refresh();
}

void AgentTable::refresh() {
    const QScopedValueRollback following(m_isFollowing, true);
    m_rows->refresh();
    showSelection(false);
    viewport()->update();
}

void AgentTable::showSelection(bool scrolls) {
    const QScopedValueRollback following(m_isFollowing, true);
    const QModelIndex index = m_rows->index(m_rows->rowOf(m_stage.selectedMember()), 0);
    if (!index.isValid()) {
        return selectionModel()->clear();
    }
    if (!selectionModel()->isSelected(index)) {
        selectionModel()->setCurrentIndex(index,
                                          QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    }
    if (scrolls) {
        scrollTo(index);
    }
}

void AgentTable::choose(int row) {
    if (row >= 0 && !m_isFollowing) {
        m_stage.selectMember(m_rows->memberAt(row));
    }
}

void AgentTable::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTableView::currentChanged(current, previous);
    // Getting the focus makes the first row current, which is no choice.
    if (previous.isValid()) {
        choose(current.row());
    }
}

void AgentTable::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        choose(currentIndex().row());
        return m_commands.openAgent();
    }
    QTableView::keyPressEvent(event);
    if (event->isAccepted()) {
        choose(currentIndex().row());
    }
}

void AgentTable::showEvent(QShowEvent* event) {
    QTableView::showEvent(event);
    showSelection(true);
}

} // namespace statewick
