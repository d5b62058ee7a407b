#pragma once

#include <QWidget>

#include <optional>

namespace statewick {

/// A button for each colour that a designer can give, after one for none.
class SwatchRow : public QWidget {
    Q_OBJECT

public:
    SwatchRow();

    /// An empty name is no colour. With nothing, no button is marked.
    void showColour(const std::optional<std::string>& name);

signals:
    void chosen(const QString& name);

private:
    void addSwatch(const QString& name, const QString& title);
};

} // namespace statewick
