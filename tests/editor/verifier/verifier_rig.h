#pragma once

#include "app/desktop/chart_verifying.h"
#include "editor/gestures/workbench.h"
#include "editor/verifier/live_verifier.h"
#include "tests/editor/support/editor_window.h"
#include "tests/editor/support/input.h"
#include "tests/support/charts.h"
#include "tests/support/scratch_files.h"

#include <QTest>
#include <QTreeWidget>

namespace statewick::test {

/// The real window, with a copy of a chart that has been verified without being asked.
class VerifierRig : public EditorWindow {
public:
    /// Takes a file of the checkout, or else members in chartOf()'s notation.
    explicit VerifierRig(const std::string& chart) {
        if (chart.ends_with(".fsm.json")) {
            const QString copy = scratchPath("chart.fsm.json");
            QFile::copy(QString::fromStdString(sourcePath(chart)), copy);
            window().openFile(copy);
        } else {
            openChart(chart);
        }
        settle();
        shortcut(Qt::Key_9, Qt::AltModifier);
    }

    LiveVerifier& verifier() { return window().current().verifying().verifier(); }
    QStringList findings() const { return rowsOf("Findings"); }
    QStringList steps() const { return rowsOf("Steps of the plan"); }

    void settle() {
        problemCodes();
        QVERIFY(QTest::qWaitFor([this] { return verifier().activity() == LiveVerifier::Activity::None; },
                                60'000));
    }

    void pressInRow(int row, const QString& name) {
        const auto& list = dynamic_cast<QTreeWidget&>(control("Findings"));
        for (const QWidget* button : list.itemWidget(list.topLevelItem(row), 2)->findChildren<QWidget*>()) {
            if (button->accessibleName() == name) {
                click(&window(), button->mapTo(&window(), button->rect().center()));
                return QCoreApplication::processEvents();
            }
        }
        QFAIL(qPrintable("The row has no " + name));
    }

    std::optional<Badge::Level> badgeOf(const std::string& state) const {
        return canvas().chartScene().looks().of(idOf(chart(), state)).badge;
    }
};

} // namespace statewick::test
