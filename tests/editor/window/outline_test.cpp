#include "core/chart/edits/state_edits.h"
#include "editor/panels/outline_panel.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

#include <random>

using namespace statewick;
using namespace statewick::test;

class OutlineTest : public QObject {
    Q_OBJECT

    static QString textOf(const QTreeWidgetItem& row) {
        QString text = row.text(NameColumn) + '(';
        for (int child = 0; child < row.childCount(); ++child) {
            text += textOf(*row.child(child));
        }
        return text + ')';
    }

    static Result<Chart> randomEdit(const ChartIndex& index, std::minstd_rand& random, int step) {
        const auto anyState = [&] {
            return index.state(static_cast<StateIndex>(random() % index.tree().size())).id;
        };
        const Id id = anyState();
        State added;
        added.id = added.name = "S" + std::to_string(step);
        switch (id.empty() ? 0 : random() % 8) {
        case 1:
            return renameState(index, id, added.name);
        case 2:
            return moveState(index, id, anyState());
        case 3:
            return reorderState(index, id, 0);
        case 4:
            return removeElements(index, {id});
        default:
            return addState(index, id, added);
        }
    }

private slots:
    void afterAnyEditsItListsWhatANewOneWould() {
        std::minstd_rand random(1);
        ChartDocument document(example("guard"));
        const LiveCheck check(document);
        const OutlinePanel outline(document, check);
        for (int step = 0; step < 150; ++step) {
            document.tryApply("Edit", randomEdit(document.index(), random, step));
            if (step % 7 == 0) {
                document.undoStack().undo();
            }
            const State& last = document.index().state(document.index().tree().size() - 1);
            document.select({Element::state(last.id)});
            QVERIFY(last.id.empty() ||
                    outline.selectedItems().at(0)->text(NameColumn).toStdString() == last.name);
            QCOMPARE(textOf(*outline.invisibleRootItem()),
                     textOf(*OutlinePanel(document, check).invisibleRootItem()));
        }
    }

    void aFoldedRowStaysFoldedThroughAnEdit() {
        ChartDocument document(example("guard"));
        const LiveCheck check(document);
        const OutlinePanel outline(document, check);
        const auto rowOf = [&](const char* name) {
            return outline.findItems(name, Qt::MatchRecursive).at(0);
        };
        QVERIFY(rowOf("Duty")->isExpanded());
        rowOf("Duty")->setExpanded(false);
        document.tryApply("Rename", renameState(document.index(), idOf(document.chart(), "Fight"), "Brawl"));
        QVERIFY(rowOf("Brawl")->parent()->isExpanded());
        QVERIFY(!rowOf("Duty")->isExpanded());
    }
};

STATEWICK_SUITE(OutlineTest)
#include "outline_test.moc"
