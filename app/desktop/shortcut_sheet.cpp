#include "app/desktop/shortcut_sheet.h"

#include "editor/commands/gesture_help.h"
#include "editor/table/table_keys.h"
#include "editor/tuning/tuning_commands.h"
#include "editor/widgets/controls.h"
#include "editor/widgets/qt_strings.h"
#include "editor/widgets/word_search.h"

#include <QBoxLayout>
#include <QDialog>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenuBar>
#include <QScreen>
#include <QTreeWidget>

namespace statewick {
namespace {

/// As a menu shows it, without the marks that only a menu needs.
QString plainTextOf(const QAction& action) {
    return QAction(action.data().isValid() ? action.data().toString() : action.text())
        .iconText()
        .remove(u'…');
}

class ShortcutSheet : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(ShortcutSheet)

public:
    explicit ShortcutSheet(QMainWindow& window) : QDialog(&window) {
        setWindowTitle(tr("Keys and Gestures"));
        auto* search = new QLineEdit;
        search->setPlaceholderText(tr("Search for what you want to do, or for a key"));
        search->setAccessibleName(tr("Search the keys and gestures"));
        connect(search, &QLineEdit::textChanged, this, &ShortcutSheet::showMatches);
        m_menuKeys = newList(tr("Keys of the menus"));
        m_gestures = newList(tr("Gestures"));
        m_nothingFound->hide();
        auto* lists = new QHBoxLayout;
        lists->addWidget(m_gestures, 6);
        lists->addWidget(m_menuKeys, 5);
        auto* column = new QVBoxLayout(this);
        column->addWidget(search);
        column->addWidget(m_nothingFound);
        column->addLayout(lists, 1);

        for (const QAction* menu : window.menuBar()->actions()) {
            addKeysOf(*menu->menu(), *addSection(*m_menuKeys, plainTextOf(*menu)), {});
        }
        addGestures(canvasGestureHelp());
        addGestures(tableKeyHelp());
        addGestures(tuningKeyHelp());
        showMatches({});
        resize(QSize(1180, 620).boundedTo(window.screen()->availableSize() * 0.92));
    }

private:
    static QTreeWidget* newList(const QString& name) {
        auto* list = new QTreeWidget;
        list->setAccessibleName(name);
        list->setColumnCount(2);
        list->setHeaderHidden(true);
        list->header()->setSectionResizeMode(QHeaderView::Stretch);
        list->setRootIsDecorated(false);
        list->setItemsExpandable(false);
        list->setIndentation(0);
        list->setProperty("padded", true);
        list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
        return list;
    }

    static QTreeWidgetItem* addSection(QTreeWidget& list, const QString& title) {
        auto* section = new QTreeWidgetItem(&list, {title});
        QFont font = list.font();
        font.setWeight(QFont::DemiBold);
        section->setFont(0, font);
        section->setTextAlignment(0, Qt::AlignBottom);
        section->setSizeHint(0, {0, 34});
        section->setFirstColumnSpanned(true);
        section->setExpanded(true);
        return section;
    }

    void addGestures(const std::vector<GestureHelp>& gestures) {
        QTreeWidgetItem* section = nullptr;
        for (const GestureHelp& gesture : gestures) {
            if (!section || section->text(0) != gesture.section) {
                section = addSection(*m_gestures, gesture.section);
            }
            addRow(*section, {gesture.what, gesture.how});
        }
    }

    static void addRow(QTreeWidgetItem& section, const QStringList& cells) {
        auto* row = new QTreeWidgetItem(&section, cells);
        // For a screen too narrow to show all of it.
        row->setToolTip(0, plainToolTip(cells[0]));
        row->setToolTip(1, plainToolTip(cells[1]));
    }

    static void addKeysOf(const QMenu& menu, QTreeWidgetItem& section, const QString& prefix) {
        for (const QAction* action : menu.actions()) {
            QStringList keys;
            for (const QKeySequence& key : action->shortcuts()) {
                keys.append(key.toString(QKeySequence::NativeText));
            }
            if (action->menu()) {
                addKeysOf(*action->menu(), section, prefix + plainTextOf(*action) + ": ");
            } else if (!keys.isEmpty()) {
                addRow(section, {prefix + plainTextOf(*action), keys.join(tr(" or "))});
            }
        }
    }

    /// Returns whether any row has all the words.
    static bool showMatchesIn(QTreeWidgetItem& section, const QStringList& words) {
        bool hasAny = false;
        for (int position = 0; position < section.childCount(); ++position) {
            QTreeWidgetItem& row = *section.child(position);
            const bool matches = hasAllWords(section.text(0) + ' ' + row.text(0) + ' ' + row.text(1), words);
            row.setHidden(!matches);
            hasAny = hasAny || matches;
        }
        section.setHidden(!hasAny);
        return hasAny;
    }

    void showMatches(const QString& typed) {
        bool hasAny = false;
        for (QTreeWidget* list : {m_gestures, m_menuKeys}) {
            for (int section = 0; section < list->topLevelItemCount(); ++section) {
                hasAny = showMatchesIn(*list->topLevelItem(section), wordsOf(typed)) || hasAny;
            }
        }
        m_nothingFound->setVisible(!hasAny);
    }

    QTreeWidget* m_menuKeys;
    QTreeWidget* m_gestures;
    QLabel* m_nothingFound = plainLabel(
        tr("No key or gesture has those words. Help ▸ Find a Command lists every command."), "muted");
};

} // namespace

void showShortcutSheet(QMainWindow& window) {
    ShortcutSheet(window).exec();
}

} // namespace statewick
