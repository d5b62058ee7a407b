#include "core/chart/edits/tuning_edits.h"
#include "editor/tuning/tuning_view.h"
#include "tests/editor/support/input.h"
#include "tests/editor/support/sentry_rig.h"
#include "tests/support/charts.h"
#include "tests/support/scratch_files.h"
#include "tests/support/suite.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>

using namespace statewick;
using namespace statewick::test;

class TuningPanelTest : public QObject {
    Q_OBJECT

    enum Row { FleeBelow, Power, Posts, Health, Mood, Post, WindUp };

    struct Rig : SentryRig {
        Rig() { shortcut(Qt::Key_0, Qt::AltModifier); }

        TuningView& view() const { return dynamic_cast<TuningView&>(control("Tuning")); }
        void key(Qt::Key key) { shortcut(key, {}); }
        void clickCell(int row, int column, Qt::KeyboardModifiers modifiers = {}) {
            const QModelIndex cell = view().model()->index(row, column);
            view().scrollTo(cell);
            click(view().viewport(), view().visualRect(cell).center(), modifiers);
        }
        void enter(const QString& text) {
            typeText(&window(), text);
            key(Qt::Key_Return);
        }
        QString row(int position) const { return rowsOf("Tuning")[position]; }
    };

private slots:
    void opensWhenAVariantIsChosen() {
        SentryRig editor;
        QVERIFY(!editor.find("Tuning"));
        editor.clickRow("Outline", "captain");
        const auto& view = dynamic_cast<TuningView&>(editor.control("Tuning"));
        QCOMPARE(view.currentIndex().column(), 2);
        QCOMPARE(editor.rowsOf("Tuning")[Power], "5 | 2 | 8");
        const auto isBold = [&view](int row) {
            return view.model()->index(row, 1).data(Qt::FontRole).value<QFont>().bold();
        };
        QVERIFY(isBold(Power) && !isBold(Posts));
    }

    void aProblemLeadsToItsCell() {
        SentryRig editor;
        editor.document().apply("Break", withVariantValue(editor.chart(), 1, "mood", Json("sad")));
        editor.problemCodes();
        editor.shortcut(Qt::Key_4, Qt::AltModifier);
        editor.clickRow("Problems", "'sad'");
        const auto& view = dynamic_cast<TuningView&>(editor.control("Tuning"));
        QCOMPARE(view.currentIndex(), view.model()->index(Mood, 2));
        QVERIFY(editor.showsText("'sad' is not a value of Mood"));
    }

    void eachTypeHasItsEditor() {
        Rig editor;
        const Chart first = editor.chart();
        editor.clickCell(Power, 1);
        editor.enter("2s");
        editor.enter("gate");
        typeText(&editor.window(), "moat");
        editor.key(Qt::Key_Tab);
        editor.clickCell(Mood, 1);
        editor.key(Qt::Key_F2);
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Down);
        QTest::keyClick(QApplication::focusWidget(), Qt::Key_Return);
        showAndActivate(&editor.window());

        VERIFY_CONTAINS(editor.saved(),
                        "{`fleeBelow`: 60, `power`: 2000, `posts`: [`gate`, `moat`], `mood`: `angry`}");
        editor.clickCell(Health, 0);
        editor.enter("80");
        QCOMPARE(editor.row(Health), "80 | 80 | 80");
        editor.clickCell(FleeBelow, 0);
        editor.clickCell(Power, 2, Qt::ShiftModifier);
        editor.key(Qt::Key_Delete);
        QCOMPARE(editor.row(Power), "5 | 5 | 5");
        QCOMPARE(editor.undoSteps(), 5);
        for (int step = 0; step < 5; ++step) {
            editor.shortcut(Qt::Key_Z);
        }
        QVERIFY(editor.chart() == first);
        QCOMPARE(editor.row(Power), "5 | 2 | 8");
    }

    void aWrongValueStaysInItsField() {
        Rig editor;
        editor.clickCell(Health, 1);
        editor.enter("1000");
        QVERIFY(editor.showsText("1000 is above the max"));
        editor.clickCell(Power, 2);
        editor.key(Qt::Key_Delete);
        QCOMPARE(editor.control("Value of health").property("text").toString(), "1000");
        QCOMPARE(editor.undoSteps(), 0);
        editor.fill("Value of health", "10");
        QCOMPARE(editor.row(Health), "100 | 10 | 100");
        editor.clickCell(WindUp, 0);
        editor.key(Qt::Key_F2);
        QVERIFY(editor.showsText("comes from 'strike.fsm.json'") && !editor.find("Value of windUp"));
    }

    void addsRenamesDuplicatesAndRemovesVariants() {
        Rig editor;
        editor.press("Add a variant");
        editor.enter("rookie");
        QVERIFY(editor.showsText("another variant is called"));
        editor.enter("2");
        editor.clickCell(Power, 2);
        editor.press("Duplicate the variant");
        editor.enter("major");
        QCOMPARE(editor.row(Power), "5 | 2 | 8 | 8 | 5");
        editor.clickCell(Power, 1);
        editor.clickCell(Power, 2, Qt::ShiftModifier);
        editor.press("Remove the variant");
        QHeaderView& titles = *editor.view().horizontalHeader();
        doubleClick(titles.viewport(), {titles.sectionViewportPosition(2) + 40, 9});
        editor.enter("recruit");
        QCOMPARE(editor.chart().variants->front().name + editor.chart().variants->back().name,
                 "majorrecruit");
        QCOMPARE(editor.undoSteps(), 6);
    }

    void goesToASpreadsheetAndBack() {
        Rig editor;
        editor.press("Copy the table");
        const QString copied = QGuiApplication::clipboard()->text();
        QVERIFY(copied.startsWith("Name\tSentry\trookie\tcaptain\nfleeBelow\t30\t60\t10\n"));
        editor.shortcut(Qt::Key_V);
        QCOMPARE(editor.undoSteps(), 0);
        QGuiApplication::clipboard()->setText("\tmajor\trookie\r\npower\t9\t1\r\nDPS\t3,5\t2\r\n\r\n");
        editor.shortcut(Qt::Key_V);
        QCOMPARE(editor.row(Power), "5 | 1 | 8 | 9");
        QVERIFY(editor.showsText("New variants: 'major'.") && editor.showsText("has the name: 'DPS'."));
        editor.clickCell(Posts, 2);
        editor.shortcut(Qt::Key_C);
        editor.clickCell(Posts, 3);
        editor.shortcut(Qt::Key_V);
        VERIFY_CONTAINS(editor.saved(), "{`power`: 9, `posts`: [`keep`, `hall`, `keep`]}");
        editor.clickCell(Power, 3);
        editor.shortcut(Qt::Key_V);
        QVERIFY(editor.showsText("Nothing was pasted: for 'power' in 'major'"));
        QCOMPARE(editor.undoSteps(), 2);
    }

    void filtersAndConverts() {
        Rig editor;
        editor.fill("Filter the names", "flee");
        QCOMPARE(editor.rowsOf("Tuning"), QStringList{"30 | 60 | 10"});
        editor.view().run(TuningCommand::Convert);
        QCOMPARE(editor.chart().declared(DeclarationKind::Variable).back().name, "fleeBelow");
        QCOMPARE(editor.rowsOf("Tuning"), QStringList{"30 | 60 | 10"});
    }

    void aChangeReachesTheRunningMachine() {
        Rig editor;
        editor.key(Qt::Key_F5);
        editor.shortcut(Qt::Key_0, Qt::AltModifier);
        editor.clickCell(FleeBelow, 0);
        editor.enter("77");
        editor.problemCodes();
        QVERIFY(editor.window().current().isLocked());
        QCOMPARE(editor.machine().sharedProgram()->definition().constants.front().values.front().asInt(), 77);
    }

    void holdsTwoThousandRowsAndAHundredVariants() {
        Rig editor;
        Chart chart = editor.chart();
        for (int number = 0; number < 2000; ++number) {
            chart.editDeclared(DeclarationKind::Constant)
                .push_back({.name = "c" + std::to_string(number), .type = Type::Int, .value = Json(0)});
        }
        for (int variant = 0; variant < 98; ++variant) {
            Variant& added = chart.variants.edit().emplace_back(Variant{"v" + std::to_string(variant)});
            for (int number = variant % 20; number < 2000; number += 20) {
                added.values.push_back({"c" + std::to_string(number), variant + 1});
            }
        }
        editor.document().apply("Grow", chart);
        editor.problemCodes();
        editor.shortcut(Qt::Key_0, Qt::AltModifier);
        editor.clickCell(2002, 100);
        editor.enter("5");
        QVERIFY(editor.chart().variants->back().values.back() == (Json::Member{"c1999", 5}));
        editor.shortcut(Qt::Key_A);
        editor.shortcut(Qt::Key_C);
        const Chart tuned = editor.chart();
        editor.key(Qt::Key_Delete);
        QVERIFY(editor.chart().variants->back().values.empty());
        editor.shortcut(Qt::Key_V);
        QVERIFY(editor.chart().variants->back() == tuned.variants->back());
    }
};

STATEWICK_SUITE(TuningPanelTest)
#include "tuning_panel_test.moc"
