#include "editor/game/machine_list.h"

#include "core/scenario/wording.h"
#include "editor/game/game_link.h"
#include "editor/theme/theme.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/word_search.h"

#include <QPainter>
#include <QStyledItemDelegate>

namespace statewick {
namespace {

enum MachineRole { TitleRole = Qt::UserRole, KindRole, StatesRole, AgeRole, IsWatchedRole, HasFaultRole };

QString kindOfMachine(const LinkedMachine& machine) {
    return toQString(machine.definition().name) +
           (machine.variant.empty() ? "" : ", " + toQString(machine.variant));
}

bool isUnderWay(const LinkedMachine& machine) {
    return !machine.leaves.empty() && !machine.hasEnded();
}

/// Two lines: who it is and of which chart; where it is and for how long.
class MachineDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return {0, 2 * option.fontMetrics.height() + 2 * padding};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        painter->save();
        if (const bool isWatched = index.data(IsWatchedRole).toBool();
            isWatched || option.state.testFlag(QStyle::State_MouseOver)) {
            painter->fillRect(option.rect, isWatched ? theme().accentWash : theme().window);
        }
        if (option.state.testFlag(QStyle::State_HasFocus) &&
            option.state.testFlag(QStyle::State_KeyboardFocusChange)) {
            painter->setPen(theme().accent);
            painter->drawRect(option.rect.adjusted(0, 0, -1, -1));
        }
        QRect line = option.rect.adjusted(3 * padding, padding, -2 * padding, 0);
        line.setHeight(option.fontMetrics.height());
        paintLine(*painter, line, index.data(TitleRole).toString(),
                  index.data(HasFaultRole).toBool() ? theme().error : theme().text,
                  index.data(KindRole).toString());
        paintLine(*painter, line.translated(0, line.height()), index.data(StatesRole).toString(),
                  theme().mutedText, index.data(AgeRole).toString());
        painter->restore();
    }

private:
    static constexpr int padding = 4;

    static void paintLine(QPainter& painter, const QRect& line, const QString& text, const QColor& colour,
                          const QString& aside) {
        const QFontMetrics metrics = painter.fontMetrics();
        const QString right = metrics.elidedText(aside, Qt::ElideRight, line.width() / 2);
        painter.setPen(theme().mutedText);
        painter.drawText(line, Qt::AlignRight | Qt::TextSingleLine, right);
        painter.setPen(colour);
        painter.drawText(line, Qt::TextSingleLine,
                         metrics.elidedText(text, Qt::ElideMiddle,
                                            line.width() - metrics.horizontalAdvance(right) - 2 * padding));
    }
};

} // namespace

class MachineList::Model : public QAbstractListModel {
public:
    struct Row {
        LinkedGame* game;
        int number;
        /// What it is sorted by, as it was then.
        std::int64_t age;
    };

    Model(GameLink& link, QObject* parent) : QAbstractListModel(parent), m_link(link) {}

    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const Row& row = m_rows[index.row()];
        const LinkedMachine* machine = row.game->find(row.number);
        if (!machine) {
            return {};
        }
        const MachineWatch* watched = m_link.watched();
        switch (role) {
        case Qt::DisplayRole:
            return textOf(row, *machine, " | ");
        case Qt::ToolTipRole:
            return plainToolTip(textOf(row, *machine, "\n"));
        case TitleRole:
            return titleOfMachine(*machine, row.number);
        case KindRole:
            return m_hasSeveralGames ? toQString(row.game->name()) + ": " + kindOfMachine(*machine)
                                     : kindOfMachine(*machine);
        case StatesRole:
            return statesOf(*machine);
        case AgeRole:
            return isUnderWay(*machine) ? MachineList::tr("%1 s").arg(machine->age / 1000) : QString();
        case IsWatchedRole:
            return watched && &watched->game() == row.game && watched->number() == row.number;
        case HasFaultRole:
            return !machine->fault.empty();
        default:
            return {};
        }
    }

    /// Rows come and go only at the end, so that the view keeps its place.
    void refresh() {
        std::vector<Row> rows = wantedRows();
        const int before = rowCount();
        const auto after = static_cast<int>(rows.size());
        // Before the view hears anything, since a game may be about to go.
        std::copy_n(rows.begin(), std::min(before, after), m_rows.begin());
        if (after < before) {
            beginRemoveRows({}, after, before - 1);
            m_rows = std::move(rows);
            endRemoveRows();
        } else if (after > before) {
            beginInsertRows({}, before, after - 1);
            m_rows = std::move(rows);
            endInsertRows();
        }
    }

    void watch(const QModelIndex& index) {
        m_link.watch(*m_rows[index.row()].game, m_rows[index.row()].number);
    }

    QStringList words;
    bool isLongestFirst = false;

private:
    static QString statesOf(const LinkedMachine& machine) {
        if (machine.leaves.empty()) {
            return MachineList::tr("Not started");
        }
        const QString states = toQString(describeStates(machine.definition(), machine.leaves));
        return machine.hasEnded() ? MachineList::tr("Ended in %1").arg(states) : states;
    }

    static QString textOf(const Row& row, const LinkedMachine& machine, const char* separator) {
        QStringList parts{titleOfMachine(machine, row.number), kindOfMachine(machine)};
        for (const StateIndex leaf : machine.leaves) {
            parts.append(toQString(machine.definition().tree.path(leaf)));
        }
        if (!machine.fault.empty()) {
            parts.append(MachineList::tr("fault: %1").arg(toQString(machine.fault)));
        }
        return parts.join(separator);
    }

    std::vector<Row> wantedRows() {
        std::vector<Row> rows;
        const std::vector<LinkedGame*> games = m_link.games();
        m_hasSeveralGames = games.size() > 1;
        for (LinkedGame* game : games) {
            for (const auto& [number, machine] : game->machines()) {
                // In whole seconds, or those that froze together would keep changing places.
                const Row row{game, number, isUnderWay(machine) ? machine.age / 1000 : -1};
                if (words.isEmpty() || hasAllWords(textOf(row, machine, " "), words)) {
                    rows.push_back(row);
                }
            }
        }
        if (isLongestFirst) {
            std::ranges::stable_sort(rows, std::greater(), &Row::age);
        }
        return rows;
    }

    GameLink& m_link;
    std::vector<Row> m_rows;
    bool m_hasSeveralGames = false;
};

MachineList::MachineList(GameLink& link) : m_model(new Model(link, this)) {
    setAccessibleName(tr("The game's machines"));
    setModel(m_model);
    setItemDelegate(new MachineDelegate(this));
    setUniformItemSizes(true);
    setSelectionMode(NoSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAttribute(Qt::WA_Hover);
    // On the press, since the row may be another machine's by the release.
    for (const auto signal : {&QListView::pressed, &QListView::activated}) {
        connect(this, signal, this, [this](const QModelIndex& index) { m_model->watch(index); });
    }
    connect(&link, &GameLink::changed, this, [this] { setFilter(m_model->words); });
    connect(&link, &GameLink::watchBegun, this, [this] {
        scrollTo(m_model->match(m_model->index(0), IsWatchedRole, true, 1, Qt::MatchExactly).value(0));
    });
}

void MachineList::setFilter(const QStringList& words) {
    m_model->words = words;
    m_model->refresh();
    viewport()->update();
}

void MachineList::setLongestFirst(bool isLongestFirst) {
    m_model->isLongestFirst = isLongestFirst;
    setFilter(m_model->words);
    scrollToTop();
}

} // namespace statewick
