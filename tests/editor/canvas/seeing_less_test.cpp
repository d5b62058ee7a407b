#include "editor/commands/command.h"
#include "editor/gestures/workbench.h"
#include "editor/painting/painting.h"
#include "editor/theme/theme.h"
#include "editor/theme/theme_choice.h"
#include "tests/editor/gestures/drawing_rig.h"
#include "tests/support/suite.h"

#include <QScopeGuard>

#include <cmath>

using namespace statewick;
using namespace statewick::test;

/// What makes a busy chart readable: focus, short labels, hidden code, hops and junctions.
class SeeingLessTest : public QObject {
    Q_OBJECT

    /// West to East crosses North to South, which is also reached from Far.
    static ChartFile crossroads() {
        return chartFileOf(R"(
            `states`: [{`id`: `w`, `name`: `West`, `entry`: `wave()`}, {`id`: `e`, `name`: `East`},
                       {`id`: `n`, `name`: `North`}, {`id`: `s`, `name`: `South`}, {`id`: `f`, `name`: `Far`}],
            `transitions`: [{`id`: `we`, `from`: `West`, `on`: `walk`, `if`: `hp > 0`, `to`: `East`},
                            {`id`: `ns`, `from`: [`North`, `Far`], `on`: `fall`, `to`: `South`},
                            {`id`: `any`, `from`: `*`, `except`: [`North`], `on`: `reset`, `to`: `Far`}],
            `layout`: {`w`: {`x`: 0, `y`: 150}, `e`: {`x`: 600, `y`: 150}, `n`: {`x`: 200, `y`: 0},
                       `s`: {`x`: 200, `y`: 420}, `f`: {`x`: 450, `y`: 280}})");
    }

    static const Look& lookOf(const CanvasRig& rig, const Id& id) {
        return rig.canvas.chartScene().looks().of(id);
    }

    static double luminanceOf(const QColor& colour) {
        const auto linear = [](double value) {
            return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
        };
        return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) +
               0.0722 * linear(colour.blueF());
    }

    /// Between the lightest and the darkest pixel around a point of the scene.
    static double contrastIn(CanvasRig& rig, const Rect& area) {
        const QImage image = rig.view()->grab(rig.canvas.mapFromScene(toQt(area)).boundingRect()).toImage();
        double darkest = 1;
        double lightest = 0;
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                darkest = std::min(darkest, luminanceOf(image.pixelColor(x, y)));
                lightest = std::max(lightest, luminanceOf(image.pixelColor(x, y)));
            }
        }
        return (lightest + 0.05) / (darkest + 0.05);
    }

    static void zoomInOn(CanvasRig& rig, Point point) {
        rig.canvas.zoomBy(3 / rig.canvas.bench().camera.zoom());
        rig.canvas.centerOn(toQt(point));
    }

private slots:
    void selectingAStateBringsOutItsEdgesAndFadesTheRest() {
        CanvasRig rig(crossroads());
        rig.document.select({Element::state("w")});
        QVERIFY(lookOf(rig, "we").isInFocus && lookOf(rig, "any").isInFocus && !lookOf(rig, "we").isDimmed);
        QVERIFY(lookOf(rig, "ns").isDimmed);
        rig.document.select({Element::state("n")});
        QVERIFY(lookOf(rig, "ns").isInFocus && lookOf(rig, "we").isDimmed && lookOf(rig, "any").isDimmed);
        rig.document.select({});
        QVERIFY(!lookOf(rig, "we").isDimmed && !lookOf(rig, "ns").isInFocus);
    }

    void restingThePointerOnAStateDoesSoToo() {
        CanvasRig rig(crossroads());
        QTest::mouseMove(rig.view(), rig.at("North"));
        QTRY_VERIFY(lookOf(rig, "ns").isInFocus && lookOf(rig, "we").isDimmed);
        QTest::mouseMove(rig.view(), QPoint(3, 3));
        QTRY_VERIFY(!lookOf(rig, "we").isDimmed);
    }

    void anIdleLabelCanBeReadInBothThemes() {
        const auto restore = qScopeGuard([before = chosenTheme()] { chooseTheme(before); });
        for (const ThemeChoice choice : {ThemeChoice::Light, ThemeChoice::Dark}) {
            chooseTheme(choice);
            CanvasRig rig(crossroads());
            rig.canvas.setRunOverlay(RunOverlay());
            QVERIFY(lookOf(rig, "we").isDimmed);
            const LabelShape label = rig.canvas.chartScene().transitionShape("we")->labels.front();
            zoomInOn(rig, label.box.centre());
            for (const TextRun& run : label.text.runs) {
                QVERIFY2(contrastIn(rig, run.box.moved(label.box.corner())) >= 4.5, run.text.c_str());
            }
        }
    }

    void aLineHopsWhereItCrossesAnother() {
        CanvasRig rig(crossroads());
        const Point crossing{rig.canvas.chartScene().stateShape("n")->box.centre().x,
                             rig.canvas.chartScene().transitionShape("we")->lines[0].points[0].y};
        zoomInOn(rig, crossing);
        QVERIFY(contrastIn(rig, Rect::at(crossing + Point{2, -6}, {2, 3})) > 2);
        QVERIFY(contrastIn(rig, Rect::at(crossing + Point{2, 3}, {2, 3})) < 1.5);
    }

    void aJunctionIsMarkedWithAnArrowFromEachSource() {
        CanvasRig rig(crossroads());
        const Point junction = rig.canvas.chartScene().transitionShape("ns")->lines[1].junctions.at(0);
        zoomInOn(rig, junction);
        // Beside the line there is only an arrowhead: above the junction and to its right, but not below.
        QVERIFY(contrastIn(rig, Rect::at(junction + Point{2, -10}, {2, 2})) > 2);
        QVERIFY(contrastIn(rig, Rect::at(junction + Point{8, 2}, {2, 2})) > 2);
        QVERIFY(contrastIn(rig, Rect::at(junction + Point{2, 6}, {2, 2})) < 1.5);
    }

    void shortLabelsAreAViewAndTheToolTipHasTheRest() {
        CanvasRig rig(crossroads());
        const auto lastWord = [&] {
            return rig.canvas.chartScene().transitionShape("we")->labels[0].text.runs.back().text;
        };
        const Command& command = *findCommand("short-labels");
        command.run(rig.canvas.bench());
        const bool wasChecked = command.isChecked();
        const std::string shortened = lastWord();
        const QString tip = rig.canvas.bench().toolTipAt(rig.canvas.chartScene().boxOf("we").center());
        command.run(rig.canvas.bench());
        QVERIFY(wasChecked && !command.isChecked());
        QCOMPARE(shortened, "…");
        QCOMPARE(tip, "walk [hp > 0]");
        QCOMPARE(lastWord(), "[hp > 0]");
        QVERIFY(rig.isUntouched());
    }

    void aCardHidesItsCodeFromItsMenu() {
        DrawingRig rig(crossroads());
        QVERIFY(rig.choose(rig.at("West"), {"&Hide or Show Code"}));
        QCOMPARE(rig.canvas.chartScene().stateShape("w")->box.height(), 36);
        QVERIFY(rig.undoesInOneStep());
        rig.document.select({Element::state("e")});
        QVERIFY(!findCommand("hide-code")->isEnabled(rig.canvas.bench()));
    }
};

STATEWICK_SUITE(SeeingLessTest)
#include "seeing_less_test.moc"
