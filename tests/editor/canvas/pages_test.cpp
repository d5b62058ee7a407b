#include "core/chart/chart_writer.h"
#include "editor/gestures/workbench.h"
#include "editor/painting/breadcrumbs.h"
#include "editor/painting/minimap.h"
#include "editor/painting/painting.h"
#include "tests/editor/support/editor_window.h"
#include "tests/editor/support/input.h"
#include "tests/support/charts.h"
#include "tests/support/suite.h"

using namespace statewick;
using namespace statewick::test;

/// Collapsing, pages with their breadcrumbs, the minimap, and laying out a part.
class PagesTest : public QObject {
    Q_OBJECT

    struct Rig : EditorWindow {
        Rig() {
            openChart(R"(`name`: `Guard`, `events`: [`go`],
                `states`: [{`id`: `a`, `name`: `A`},
                           {`id`: `p`, `name`: `P`, `states`: [{`id`: `x`, `name`: `X`},
                                {`id`: `q`, `name`: `Q`, `states`: [{`id`: `z`, `name`: `Z`}]}]}],
                `transitions`: [{`id`: `in`, `from`: `A`, `on`: `go`, `to`: `X`}, {`id`: `on`, `from`: `X`, `on`: `go`, `to`: `Z`},
                                {`id`: `out`, `from`: `Z`, `on`: `go`, `to`: `A`}],
                `layout`: {`a`: {`x`: 0, `y`: 0}, `p`: {`x`: 240, `y`: 0}, `x`: {`x`: 30, `y`: 60},
                           `q`: {`x`: 230, `y`: 160}, `z`: {`x`: 30, `y`: 60}})");
            firstBytes = writeChart(chart());
        }

        QWidget* view() const { return canvas().viewport(); }
        const StateShape& shape(const Id& id) const { return *canvas().chartScene().stateShape(id); }
        const Id& page() const { return canvas().bench().live.page(); }
        bool undoesInOneStep() {
            shortcut(Qt::Key_Z);
            return writeChart(chart()) == firstBytes && !document().isModified();
        }
        void openPage(const std::string& state) {
            clickState(state);
            shortcut(Qt::Key_Return);
        }

        std::string firstBytes;
    };

private slots:
    void theButtonInAHeaderCollapsesAndExpands() {
        Rig rig;
        const QPoint button = rig.canvas().mapFromScene(toQt(rig.shape("p").foldButton().centre()));
        rig.clickState("X");
        click(rig.view(), button);
        QVERIFY(rig.shape("p").isCollapsed && rig.shape("x").isHidden);
        QVERIFY(rig.document().selection().empty());
        QVERIFY(rig.undoesInOneStep());
        QVERIFY(!rig.shape("x").isHidden);

        rig.clickState("P");
        rig.shortcut(Qt::Key_Period);
        QVERIFY(rig.shape("p").isCollapsed);
        click(rig.view(), rig.canvas().mapFromScene(toQt(rig.shape("p").foldButton().centre())));
        QCOMPARE(writeChart(rig.chart()), rig.firstBytes);
    }

    void aCollapsedStateShowsTheProblemsThatItHides() {
        Rig rig;
        rig.clickState("P");
        rig.shortcut(Qt::Key_Period);
        rig.canvas().setBadges({{"z", {Badge::Level::Warning, "one"}}, {"on", {Badge::Level::Error, "two"}}});
        QVERIFY(rig.canvas().chartScene().looks().of("p").badge == Badge::Level::Error);
    }

    void breadcrumbsLeadBackFromAPage() {
        Rig rig;
        const auto* crumbs = rig.canvas().findChild<Breadcrumbs*>();
        QVERIFY(!crumbs->isVisible());
        rig.openPage("Q");
        QCOMPARE(rig.page(), "q");
        QVERIFY(rig.shape("x").isHidden && !rig.shape("z").isHidden);
        QVERIFY(rig.view()->rect().contains(rectOn(rig.canvas(), "z")));
        rig.press("P");
        QCOMPARE(rig.page(), "p");
        rig.shortcut(Qt::Key_Home, Qt::AltModifier);
        QCOMPARE(rig.page(), "");
        QVERIFY(rig.document().selection() == std::vector{Element::state("p")});
        QVERIFY(!crumbs->isVisible());
        QCOMPARE(rig.document().undoStack().count(), 0);
    }

    void whatIsDrawnOnAPageGoesIntoItsState() {
        Rig rig;
        rig.openPage("Q");
        const QPoint spot = rectOn(rig.canvas(), "z").center() + QPoint(0, 150);
        doubleClick(rig.view(), spot);
        typeText(&rig.canvas(), "W");
        pressKey(&rig.canvas(), Qt::Key_Return);
        QVERIFY(rig.document().index().tree().atPath("P/Q/W") != noState);
        QVERIFY(rectOn(rig.canvas(), idOf(rig.chart(), "W")).contains(spot));
        QVERIFY(rig.undoesInOneStep());

        drag(rig.view(), rig.stateCentre("Z"), spot + QPoint(200, 0));
        QVERIFY(rig.document().index().tree().atPath("P/Q/Z") != noState);
        QVERIFY(rectOn(rig.canvas(), "z").contains(spot + QPoint(200, 0)));
        QVERIFY(rig.undoesInOneStep());
    }

    void revealingAnElementOpensThePageThatShowsIt() {
        Rig rig;
        rig.clickState("Q");
        rig.shortcut(Qt::Key_Period);
        rig.window().current().show(Element::state("z"));
        QCOMPARE(rig.page(), "q");
        rig.window().current().show(Element::transition("in"));
        QCOMPARE(rig.page(), "");
    }

    void aPageWhoseStateIsGoneCloses() {
        Rig rig;
        rig.openPage("Q");
        rig.document().select({Element::state("q")});
        rig.canvas().deleteSelection();
        QCOMPARE(rig.page(), "");
        QVERIFY(!rig.shape("a").isHidden);
    }

    void theMinimapShowsWhileNeededAndMovesTheView() {
        Rig rig;
        auto* minimap = rig.canvas().findChild<Minimap*>();
        QVERIFY(!minimap->isVisible());
        rig.canvas().zoomBy(4);
        QVERIFY(minimap->isVisible());
        QVERIFY(!rig.view()->rect().intersects(rectOn(rig.canvas(), "a")));
        drag(minimap, minimap->rect().center(), QPoint(14, 20));
        QVERIFY(rig.view()->rect().intersects(rectOn(rig.canvas(), "a")));
        rig.shortcut(Qt::Key_M);
        QVERIFY(!minimap->isVisible());
        QCOMPARE(rig.document().undoStack().count(), 0);
    }

    void layingOutTheSelectionLeavesTheRest() {
        Rig rig;
        const Rect other = rig.shape("a").box;
        const Rect before = rig.shape("p").box;
        rig.clickState("P");
        rig.shortcut(Qt::Key_L, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(rig.shape("a").box == other);
        QVERIFY(rig.shape("p").box.corner() == before.corner());
        QVERIFY(rig.shape("p").box.width() * rig.shape("p").box.height() < before.width() * before.height());
        QVERIFY(rig.undoesInOneStep());
    }
};

STATEWICK_SUITE(PagesTest)
#include "pages_test.moc"
