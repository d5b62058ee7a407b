#pragma once

#include <QTabBar>

#include <optional>
#include <vector>

namespace statewick {

/// The tabs that open and fold the reports. Each keeps room for its mark and its count, so that none moves
/// when those change. While the reports are folded, none is open.
class ReportTabs : public QTabBar {
    Q_OBJECT

public:
    ReportTabs();

    /// `getsMarks` says whether it may later be given an icon, and a count after its title.
    void addReport(const QString& title, bool getsMarks);
    void showOpen(std::optional<int> tab);

signals:
    /// Also for the tab that is open.
    void chosen(int tab);

protected:
    QSize tabSizeHint(int tab) const override;
    QSize minimumTabSizeHint(int tab) const override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    bool event(QEvent* event) override;

private:
    /// For each tab that gets marks, the longest title that it keeps room for. Empty for the others.
    std::vector<QString> m_roomyTitles;
    std::optional<int> m_open;
};

} // namespace statewick
