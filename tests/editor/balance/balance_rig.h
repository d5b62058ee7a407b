#pragma once

#include "app/desktop/open_balance.h"
#include "editor/balance/histogram_grid.h"
#include "tests/editor/world/world_rig.h"

#include <QAbstractItemView>

namespace statewick::test {

/// The real window, in a folder with copies of the examples.
class BalanceRig : public WorldRig {
public:
    /// Opens the duel, with this many runs for each case.
    void openDuel(const std::string& runs = "300") {
        const std::string duel = bytesOf(sourcePath("resources/examples/duel.balance.json"));
        writeJson("duel.balance.json", replaced(duel, "10000", runs));
        window().openFile(scratchPath("duel.balance.json"));
        m_balance = qobject_cast<OpenBalance*>(window().currentFile());
    }

    void balanceCurrent() {
        shortcut(Qt::Key_B, Qt::ControlModifier | Qt::ShiftModifier);
        m_balance = qobject_cast<OpenBalance*>(window().currentFile());
        QVERIFY(m_balance);
    }

    OpenBalance& tab() const { return *m_balance; }
    LiveBalance& live() const { return m_balance->balance(); }
    const BalanceResults& results() const { return live().results(); }
    std::string saved() const { return toText(m_balance->document().file().json); }

    void awaitResults() const {
        QCoreApplication::processEvents();
        QVERIFY(QTest::qWaitFor([this] { return live().isSettled(); }, 300'000));
        QCoreApplication::processEvents();
    }

    /// Opens its run.
    void clickTarget(const HistogramGrid::Target& target) {
        click(tab().page()->histograms().viewport(), target.area.center().toPoint());
        QVERIFY(QTest::qWaitFor([this] { return window().currentFile() != m_balance; }, 60'000));
    }

    /// In the tuning table that is open.
    void tune(int row, int column, const QString& text) {
        auto& table = *qobject_cast<QAbstractItemView*>(&control("Tuning"));
        click(table.viewport(), table.visualRect(table.model()->index(row, column)).center());
        typeText(&window(), text);
        shortcut(Qt::Key_Return, {});
    }

private:
    OpenBalance* m_balance = nullptr;
};

} // namespace statewick::test
