#include "core/import/godot/scene_tree.h"

#include "core/base/text.h"
#include "core/import/model/foreign_machine.h"
#include "core/import/model/words.h"

namespace statewick::importing {

SceneTree::SceneTree(std::deque<SceneSection> sections) : m_sections(std::move(sections)) {
    for (const SceneSection& section : m_sections) {
        const SceneNode* root = m_nodes.empty() ? nullptr : &m_nodes.front();
        if (section.tag == "ext_resource") {
            m_files[textUnder(section.heading, "id")] = textUnder(section.heading, "path");
        } else if (section.tag == "sub_resource") {
            m_resources[textUnder(section.heading, "id")] = &section;
        } else if (section.tag == "node") {
            const SceneNode* parent = walk(root, textUnder(section.heading, "parent"));
            SceneNode& node = m_nodes.emplace_back(SceneNode{
                m_nodes.size(), textUnder(section.heading, "name"), &section, parent, roleOf(section)});
            // A node whose parent is in another scene is known by its whole path.
            const std::string path = textUnder(section.heading, "parent") + '/' + node.name;
            m_children.try_emplace({parent, parent ? node.name : path}, &node);
            if (parent) {
                m_nodes[parent->number].children.push_back(&node);
            }
            if (valueUnder(section.properties, "unique_name_in_owner").isTrue()) {
                m_children.try_emplace({nullptr, '%' + node.name}, &node);
            }
        } else if (const SceneNode* sender = section.tag == "connection"
                                                 ? walk(root, textUnder(section.heading, "from"))
                                                 : nullptr) {
            m_nodes[sender->number].connections.push_back(&section);
        }
    }
}

const SceneNode* SceneTree::walk(const SceneNode* node, std::string_view path) const {
    constexpr std::size_t longestPath = 4096;
    std::string walked;
    for (const std::string& step :
         path.size() > longestPath ? std::vector<std::string>(1) : split(path, '/')) {
        walked.append(walked.empty() ? "" : "/").append(step);
        if (step == "." || step == "..") {
            node = node && step == ".." ? node->parent : node;
            continue;
        }
        auto child = m_children.find({step.starts_with('%') ? nullptr : node, step});
        child = child == m_children.end() ? m_children.find({nullptr, walked}) : child;
        node = child == m_children.end() ? nullptr : child->second;
    }
    return node;
}

const SceneNode* SceneTree::follow(const SceneNode& from, const Json& path) const {
    const std::string& text = unwrapped(path).text();
    return text.empty() ? nullptr : walk(&from, text);
}

const SceneSection* SceneTree::resource(const Json& reference) const {
    const auto found =
        reference.find("SubResource") ? m_resources.find(unwrapped(reference).text()) : m_resources.end();
    return found == m_resources.end() ? nullptr : found->second;
}

std::string SceneTree::fileOf(const Json& reference) const {
    const auto found =
        reference.find("ExtResource") ? m_files.find(unwrapped(reference).text()) : m_files.end();
    return found == m_files.end() ? std::string() : found->second;
}

std::string SceneTree::roleOf(const SceneSection& section) const {
    const std::string path = fileOf(valueUnder(section.properties, "script"));
    const std::size_t folder = path.rfind('/') + 1;
    const std::string name = path.substr(folder, path.rfind('.') - folder);
    // Games have scripts called transition.gd too, but the addon may have been moved.
    const bool isOfAddon = plainSpelling(path.substr(0, folder)).find("statechart") != std::string::npos;
    return isOfAddon && path.ends_with(".gd") ? name : std::string();
}

} // namespace statewick::importing
