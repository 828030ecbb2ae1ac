/** The fixtures put this in another folder than its subclass. */
class Parent {}
