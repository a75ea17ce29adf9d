package ecs

// ShareGlobals makes a new store use the globals of another with the same schema, in place of its own.
func (s *Store) ShareGlobals(with *Store) { s.globals = with.globals }
