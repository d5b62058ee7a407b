#include "editor/gestures/workbench.h"
#include "editor/painting/breadcrumbs.h"
#include "editor/painting/minimap.h"
#include "tests/editor/support/editor_window.h"
#include "tests/editor/support/input.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

/// What floats on the canvas keeps off the states.
class UncoveredStatesTest : public QObject {
    Q_OBJECT

    /// Cards in rows and columns, closer than the minimap is large, all inside the state P.
    static std::string lattice(int columns, int rows) {
        std::vector<std::string> states;
        std::vector<std::string> places{"`p`: {`x`: 0, `y`: 0}"};
        for (int number = 0; number < columns * rows; ++number) {
            const std::string name = "`S" + std::to_string(number) + "`";
            states.push_back(
                std::string("{`id`: ").append(name).append(", `name`: ").append(name).append("}"));
            places.push_back(name + ": {`x`: " + std::to_string(30 + number % columns * 170) +
                             ", `y`: " + std::to_string(60 + number / columns * 100) + "}");
        }
        return "`states`: [{`id`: `p`, `name`: `P`, `states`: [" + join(states, ",") + "]}], `layout`: {" +
               join(places, ",") + "}";
    }

    static int cardsUnder(EditorWindow& editor, const QWidget& cover) {
        return static_cast<int>(std::ranges::count_if(
            editor.canvas().chartScene().drawing().states, [&](const StateShape& state) {
                return !state.isContainer && !state.id.empty() &&
                       rectOn(editor.canvas(), state.id).adjusted(1, 1, -1, -1).intersects(cover.geometry());
            }));
    }

private slots:
    void theMinimapLeavesACornerThatAStateComesInto() {
        EditorWindow editor;
        editor.openChart("`states`: [{`id`: `a`, `name`: `A`}, {`id`: `b`, `name`: `B`}],"
                         "`layout`: {`a`: {`x`: 0, `y`: 0}, `b`: {`x`: 2000, `y`: 0}}");
        const Minimap& minimap = *editor.canvas().findChild<Minimap*>();
        editor.canvas().zoomBy(3);
        QVERIFY(minimap.isVisible());
        const QRect bottomRight = minimap.geometry();
        editor.canvas().bench().camera.panBy(bottomRight.center() - rectOn(editor.canvas(), "b").center());
        QVERIFY(!minimap.isVisible());
        QTRY_VERIFY(minimap.isVisible());
        QCOMPARE(minimap.pos(), QPoint(bottomRight.left(), 10));
    }

    void withNoCornerFreeItShowsOnlyWhenAskedFor() {
        EditorWindow editor;
        editor.openChart(lattice(9, 9));
        const Minimap& minimap = *editor.canvas().findChild<Minimap*>();
        editor.canvas().zoomBy(1 / editor.canvas().bench().camera.zoom());
        QTest::qWait(600);
        QVERIFY(minimap.isUseful() && !minimap.isVisible());
        editor.shortcut(Qt::Key_M);
        QVERIFY(minimap.isVisible() && cardsUnder(editor, minimap) > 0);
        editor.shortcut(Qt::Key_0);
        QVERIFY(minimap.isVisible() && !minimap.isUseful());
        QCOMPARE(cardsUnder(editor, minimap), 0);
    }

    void aPageIsFittedClearOfTheBreadcrumbs() {
        EditorWindow editor;
        editor.openChart(lattice(9, 8));
        editor.canvas().bench().openPage("p");
        const Breadcrumbs& crumbs = *editor.canvas().findChild<Breadcrumbs*>();
        QCoreApplication::processEvents();
        QVERIFY(crumbs.isVisible() && !editor.canvas().findChild<Minimap*>()->isUseful());
        QCOMPARE(cardsUnder(editor, crumbs), 0);
    }
};

STATEWICK_SUITE(UncoveredStatesTest)
#include "uncovered_states_test.moc"
