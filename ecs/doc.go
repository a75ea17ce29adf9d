// Package ecs stores entities in tables of columns, on arche, and shares work on them between
// goroutines. It knows no rule of any game.
//
//   - Describe the state once: [Schema], [Schema.AddTable], [AddColumn], [AddCache].
//   - Hold it: [NewStore], [Store.Spawn], [Store.SpawnAs], [Store.Remove], [Store.Locate], [Column.Of], [Column.Bind].
//   - Keep state that belongs to no entity: [AddGlobal], [Global.Of], [Store.Region].
//   - Copy and compare it: [Store.Save], [Store.Restore], [Store.Hash], [Store.AppendRow], [Store.WriteRow].
//   - Store it in a file: [Store.RawColumns], [FieldsOf], [Store.FreeIDs], [Store.Populate].
//   - Share work: [Workers], [Job].
package ecs
