#pragma once

#include <QStackedWidget>

class QHBoxLayout;
class QLabel;
class QToolButton;

namespace statewick {

/// A tab of the bottom dock. It shows `invitation` until there is content; the window places its controls.
class ReportPanel : public QStackedWidget {
public:
    ReportPanel(QWidget* view, const QString& invitation);
    ~ReportPanel() override;

    QWidget* controls() const { return m_controls; }
    void showView(bool hasContent);
    void addControl(QWidget* control);
    QToolButton* addButton(const QString& iconName, const QString& name, const std::function<void()>& run);

private:
    QWidget* m_controls;
    QHBoxLayout* m_row;
};

} // namespace statewick
